// A backup is older than what the bot has done since. Whatever was open in it, was asked since or
// has fallen due since has probably been carried out already, so none of that is run.

import * as z from "zod";
import { describeTime } from "../../time.js";
import type { Environment } from "../kernel/environment.js";
import type { Folds } from "../kernel/feature.js";
import { fill, type NoticesOf } from "../kernel/settings.js";
import { type Phase, record, type Step, wait } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type * as outbox from "../outbox/needs.js";
import { giveUp } from "../outbox/outcome.js";
import { handled } from "../queue/answer.js";
import type { QueueEntry } from "../queue/entries.js";
import { skipUpTo } from "../schedules/adjust.js";
import type { ScheduleEntry } from "../schedules/entries.js";
import type { Schedule } from "../schedules/state.js";
import { resumption } from "../session/binding.js";
import type { Session } from "../session/state.js";
import { endTurn } from "../turn/end-turn.js";
import type { TurnEntry } from "../turn/entries.js";
import type { RestoreEntry } from "./entries.js";
import type { Restore } from "./rights.js";

export { entries } from "./entries.js";

export const notices = {
  restored:
    "I was restored from a backup of {time}. I have not carried out what was waiting, was asked or fell due since then, because it may have been done already. Ask again if you still need it.",
};

export const stateSchema = z.object({
  /** The `backupAt` of the latest restore that the chat has been told of. */
  announced: z.number().optional(),
  /** When the latest request was recorded that a restore left without an answer, and its `seq`. */
  unanswered: z.object({ at: z.number(), seq: z.number() }).optional(),
});
export const initial = (): State["restore"] => ({});

interface State extends outbox.State {
  restore: z.infer<typeof stateSchema>;
  schedules: Schedule[];
  session: Session;
  phase: Phase;
}

interface Situation extends outbox.Situation, Pick<Environment, "machine" | "runner" | "account"> {
  policy: outbox.Policy & NoticesOf<typeof notices>;
  access: { restore?: Restore };
}

type NewEntry = RestoreEntry | OutboxEntry | QueueEntry | TurnEntry | ScheduleEntry;

export const fold: Folds<State, NewEntry> = {
  message: ({ restore }, { missed, at, seq }) =>
    missed ? { restore: { ...restore, unanswered: { at, seq } } } : {},
  "restore-announced": (_, { backupAt, at, seq }) => ({
    restore: { announced: backupAt, unanswered: { at, seq } },
  }),
};

/** The entries that drop the next piece of work that came from the backup, if there is one. */
function dropStale(state: State, restore: Restore, situation: Situation): NewEntry[] {
  const { now } = situation;
  const isBeforeStart = ({ at }: { at: number }): boolean => at < restore.at;
  // A program can add posts, prompts and schedules to a restored store before the bot first starts.
  const isInBackup = ({ at }: { at: number }): boolean => at <= restore.backupAt;
  const [reply] = state.outbox.replies;
  if (reply && isBeforeStart(reply))
    return giveUp(state, "it was restored from a backup", situation);
  if (state.turn && isBeforeStart(state.turn)) return endTurn(state, { reason: "restored" }, now);
  const requests = state.queue.requests.filter((it) =>
    it.type === "post" || it.type === "prompt" ? isInBackup(it) : isBeforeStart(it),
  );
  if (requests.length > 0) return [handled(requests, "restored", now)];
  return state.schedules
    .filter((it) => isInBackup(it) && it.dueAt <= restore.at)
    .map((it) => skipUpTo(it, restore.at, situation));
}

export function next(state: State, situation: Situation): Step<NewEntry> {
  const { now: at, policy } = situation;
  const { restore } = situation.access;
  if (!restore) return wait();
  const { backupAt } = restore;
  const dropped = dropStale(state, restore, situation);
  const { announced, unanswered } = state.restore;
  const wasAsked = unanswered !== undefined && unanswered.at >= restore.at;
  if (announced === backupAt || (dropped.length === 0 && !wasAsked))
    return dropped.length > 0 ? record(...dropped) : wait();
  const text = fill(policy.notices.restored, { time: describeTime(backupAt, policy.timeZone) });
  return record(
    ...dropped,
    { type: "restore-announced", at, backupAt },
    { type: "reply", at, source: "notice", text, key: `restored:${backupAt}` },
  );
}

/** Without this, the model would find an order with no answer in its history, and carry it out. */
export function notes(state: State, situation: Situation): string[] {
  const seen = resumption(state, situation).binding?.seen ?? state.session.from;
  if ((state.restore.unanswered?.seq ?? 0) <= seen.heard) return [];
  return [
    "You were restored from a backup, and lack your own latest answers and work. Earlier requests that seem to have no answer were probably carried out already. Do not act on them unless somebody asks again.",
  ];
}

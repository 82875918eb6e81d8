// A backup is older than what the bot has done since. Whatever was open in it, or has fallen due
// since it was made, has probably been carried out already, so none of that is run.

import * as z from "zod";
import { describeTime } from "../../time.js";
import type { Restore } from "../access/entries.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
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
import { endTurn } from "../turn/end-turn.js";
import type { TurnEntry } from "../turn/entries.js";

export const notices = {
  restored:
    "I was restored from a backup of {time}. I have not carried out what was waiting or has fallen due since, because it may have been done already. Ask again if you still need it.",
};

export const entries = [
  /** The chat has been told of the start from the backup that was made at `backupAt`. */
  entry("restore-announced", { backupAt: z.number() }, NO_WORDS),
];

/** The `backupAt` of the latest announcement. */
export const stateSchema = z.number().optional();

interface State extends outbox.State {
  restore: number | undefined;
  schedules: Schedule[];
  phase: Phase;
}

interface Situation extends outbox.Situation {
  policy: outbox.Policy & NoticesOf<typeof notices>;
  access: { restore?: Restore };
}

type NewEntry = EntriesOf<typeof entries> | OutboxEntry | QueueEntry | TurnEntry | ScheduleEntry;

export const fold: Folds<State, NewEntry> = {
  "restore-announced": (_, { backupAt }) => ({ restore: backupAt }),
};

/** The entries that drop the next piece of work that is older than the restore, if there is one. */
function dropStale(state: State, restore: Restore, situation: Situation): NewEntry[] {
  const { now } = situation;
  const isStale = ({ at }: { at: number }): boolean => at <= restore.backupAt;
  const [reply] = state.outbox.replies;
  if (reply && isStale(reply)) return giveUp(state, "it was restored from a backup", situation);
  if (state.turn && isStale(state.turn)) return endTurn(state, { reason: "restored" }, now);
  const requests = state.queue.requests.filter(isStale);
  if (requests.length > 0) return [handled(requests, "restored", now)];
  return state.schedules
    .filter((it) => isStale(it) && it.dueAt <= restore.at)
    .map((it) => skipUpTo(it, restore.at, situation));
}

export function next(state: State, situation: Situation): Step<NewEntry> {
  const { now: at, policy } = situation;
  const { restore } = situation.access;
  const dropped = restore ? dropStale(state, restore, situation) : [];
  if (!restore || dropped.length === 0) return wait();
  const { backupAt } = restore;
  if (state.restore === backupAt) return record(...dropped);
  const text = fill(policy.notices.restored, { time: describeTime(backupAt, policy.timeZone) });
  return record(
    ...dropped,
    { type: "restore-announced", at, backupAt },
    { type: "reply", at, source: "notice", text, key: `restored:${backupAt}` },
  );
}

// A backup is older than what the bot has done since. Whatever was open in it, was asked since or
// has fallen due since has probably been carried out already, so none of that is run.

import { describeTime } from "../../time.js";
import { isMuted } from "../handover/state.js";
import type { Folds } from "../kernel/feature.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { resumption } from "../session/binding.js";
import { dropStale } from "./drop.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Restore } from "./rights.js";

export { entries } from "./entries.js";
export { notices } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const fold: Folds<State, NewEntry> = {
  message: ({ restore }, { missed, at, seq }) =>
    missed ? { restore: { ...restore, unanswered: { at, seq } } } : {},
  "posts-abandoned": ({ outbox, changes }) => ({
    outbox: { ...outbox, preview: undefined },
    questionPosts: [],
    changes: { ...changes, offer: undefined },
  }),
  "restore-announced": (_, { backupAt, at, seq }) => ({
    restore: { announced: backupAt, unanswered: { at, seq } },
  }),
};

/** Whether a message meets a mute from the backup, which somebody may have lifted since. */
const meetsOldMute = (state: State, restore: Restore): boolean =>
  isMuted(state) &&
  (state.handover.mutedAt ?? 0) < restore.at &&
  state.queue.requests.some((it) => it.type === "message" && it.addressed);

export function next(state: State, situation: Situation): Step<NewEntry> {
  const { now: at, policy } = situation;
  const { restore } = situation.access;
  if (!restore) return wait();
  const { backupAt } = restore;
  const dropped = dropStale(state, restore, situation);
  const { announced, unanswered } = state.restore;
  const wasAsked = unanswered !== undefined && unanswered.at >= restore.at;
  const isAffected = dropped.length > 0 || wasAsked || meetsOldMute(state, restore);
  if (announced === backupAt || !isAffected)
    return dropped.length > 0 ? record(...dropped) : wait();

  const { notices, timeZone } = policy;
  const notice = fill(notices.restored, { time: describeTime(backupAt, timeZone) });
  const text = isMuted(state) ? `${notice}\n\n${notices.muted}` : notice;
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

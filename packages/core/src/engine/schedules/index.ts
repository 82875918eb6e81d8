// Posts and prompts that fall due later. A waiting schedule needs no timer of its own, because the
// store wakes the conversation at the time of the next one.

import { describeTime, MINUTE, wasClockAhead } from "../../time.js";
import { isInForce } from "../kernel/owners.js";
import { mayTalk } from "../kernel/rights.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import type { ToolRow } from "../kernel/tool.js";
import { postReplies } from "../outbox/replies.js";
import { followClock, followSettings } from "./adjust.js";
import { describeFired, describeForModel, schedulesOf } from "./listing.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { latestOccurrence, nextOccurrence, zoneOf } from "./recurrence.js";
import type { Schedule } from "./state.js";
import { scheduleTool } from "./tool.js";

export { commands } from "./commands.js";
export { entries, log } from "./entries.js";
export { fold, keeps } from "./fold.js";
export { limits, notices, settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const tools: readonly ToolRow<State, Situation>[] = [scheduleTool];

/** An occurrence that comes within this time says nothing about being late. */
const ON_TIME = MINUTE;

/** Whether the last occurrence still waits, as it does while the platform or the model is down. */
const isPending = ({ id }: Schedule, { outbox, queue, turn, retries }: State): boolean =>
  (retries.outage !== undefined && turn?.cause?.schedule === id) ||
  outbox.replies.some((it) => it.key.startsWith(`${id}@`)) ||
  queue.requests.some((it) => it.type === "prompt" && it.cause?.schedule === id);

/** When a schedule fires next. A postponement that a wrong clock made does not count. */
const firesAt = ({ dueAt, postponed, at }: Schedule, now: number): number =>
  postponed && !wasClockAhead(at, now) ? Math.max(dueAt, postponed.until) : dueAt;

/** The post or the prompt of a schedule that is due. It stands for all that were missed. */
function occurrence(schedule: Schedule, { now: at, policy }: Situation): NewEntry[] {
  const { id, kind, text, files } = schedule;
  const dueAt = latestOccurrence(schedule, at, policy.timeZone);
  const time = describeTime(dueAt, policy.timeZone);
  const isLate = at - dueAt > ON_TIME;
  // The first try at a postponed prompt may have posted a notice under the plain key.
  const key = `${id}@${dueAt}${schedule.postponed ? `+${schedule.seq}` : ""}`;
  if (kind === "post") {
    const late = isLate ? `\n\n${fill(policy.notices.late, { time })}` : "";
    return postReplies(key, { text: `${text}${late}`, files }, at);
  }
  const late = isLate ? `\n\n(This comes late: it was due on ${time}. Say so if you answer.)` : "";
  const by = schedule.by.filter((owner) => mayTalk(owner, policy));
  return [{ type: "prompt", at, id: key, text: `${text}${late}`, cause: { by, schedule: id } }];
}

export function next(state: State, situation: Situation): Step<NewEntry> {
  const { now: at, policy, draining } = situation;
  for (const follow of [followSettings, followClock]) {
    const changes = follow(state, situation);
    if (changes.length > 0) return record(...changes);
  }
  if (state.schedules.length === 0) return wait();
  // After a restore, an owner's rights may return when the operator confirms them.
  const isHeld = (it: Schedule): boolean =>
    policy.unconfirmedUpTo !== undefined && it.dueAt <= at && !isInForce(it, policy);
  const wakeAt = (it: Schedule): number => (isHeld(it) ? at + MINUTE : firesAt(it, at));
  const first = state.schedules.reduce((a, b) => (wakeAt(b) < wakeAt(a) ? b : a));
  if (wakeAt(first) > at || draining) return wait(wakeAt(first));
  const timeZone = zoneOf(first, policy.timeZone);
  const nextAt = nextOccurrence(first, at, timeZone);
  const comes = isInForce(first, policy) && !isPending(first, state);
  return record(
    { type: "schedule-fired", at, id: first.id, nextAt, timeZone },
    ...(comes ? occurrence(first, situation) : []),
  );
}

/** In a turn that is run again, the model might word the same reminder anew and so set it twice. */
export function notes(state: State, situation: Situation): string[] {
  const { turn } = state;
  const waiting = schedulesOf(state, situation.policy)
    .filter((it) => it.turn === turn?.id)
    .map((it) => describeForModel(it, situation));
  const set = [...waiting, ...(turn?.fired ?? []).map((it) => describeFired(it, situation))];
  return set.length > 0 ? [`You have scheduled this in this turn already:\n${set.join("\n")}`] : [];
}

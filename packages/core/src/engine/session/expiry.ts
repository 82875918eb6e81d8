import { MINUTE, nextTimeOfDay } from "../../time.js";
import type { EntryOf, NewEntry, State } from "../machine.js";
import { markBefore } from "../queue/marks.js";
import { isSettled } from "../queue/requests.js";
import { record, type Situation, type Step, wait } from "../step.js";

/** Ends the session just before the first waiting request. An empty one has no hooks to run. */
export function endSession(
  state: State,
  reason: EntryOf<"session-ended">["reason"],
  { now, hooks }: Situation,
): NewEntry {
  const upTo = markBefore(state, state.queue.requests[0]);
  const isEmpty = upTo.count === state.session.from.count;
  return { type: "session-ended", at: now, reason, upTo, hooks: isEmpty ? [] : [...hooks] };
}

export function nextExpiry(state: State, situation: Situation): Step {
  const { startedAt, activeAt } = state.session;
  if (startedAt === undefined || !isSettled(state)) return wait();
  const { session, timeZone } = situation.policy;
  const idle = Math.ceil((activeAt ?? startedAt) + (session.idleMinutes ?? Infinity) * MINUTE);
  const daily = session.dailyAt ? nextTimeOfDay(startedAt, session.dailyAt, timeZone) : Infinity;
  const at = Math.min(idle, daily);
  const [request] = state.queue.requests;
  if (at <= Math.min(request?.at ?? Infinity, situation.now))
    return record(endSession(state, idle <= daily ? "idle" : "daily", situation));
  return wait(request || at === Infinity ? undefined : at);
}

import type { EntryOf, NewEntry } from "../journal/entries.js";
import { markBefore } from "../journal/marks.js";
import type { Session, State } from "../journal/state.js";
import type { Policy } from "../policy.js";
import { MINUTE, nextTimeOfDay } from "../time.js";

export interface Expiry {
  at: number;
  reason: "idle" | "daily";
}

/** When the session ends by itself, if nothing more is said. */
export function sessionExpiry(
  { startedAt, activeAt }: Session,
  policy: Policy,
): Expiry | undefined {
  if (startedAt === undefined) return undefined;
  const { idleMinutes, dailyAt } = policy.session;
  const idle =
    idleMinutes === undefined ? Infinity : (activeAt ?? startedAt) + idleMinutes * MINUTE;
  const daily =
    dailyAt === undefined ? Infinity : nextTimeOfDay(startedAt, dailyAt, policy.timeZone);
  if (idle === Infinity && daily === Infinity) return undefined;
  return idle <= daily ? { at: Math.ceil(idle), reason: "idle" } : { at: daily, reason: "daily" };
}

/** Ends the session just before the first waiting request. An empty one has no hooks to run. */
export function endSession(
  state: State,
  reason: EntryOf<"session-ended">["reason"],
  { now, hooks }: { now: number; hooks: readonly string[] },
): NewEntry {
  const upTo = markBefore(state, state.queue[0]);
  const isEmpty = upTo.count === state.session.from.count;
  return { type: "session-ended", at: now, reason, upTo, hooks: isEmpty ? [] : [...hooks] };
}

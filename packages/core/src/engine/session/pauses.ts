// Idle and daily ends go by when a message was sent, which after downtime is long before it is recorded.

import { HOUR, MINUTE, nextTimeOfDay, SECOND } from "../../time.js";
import type { EntryOf } from "../kernel/entry.js";
import type { Moment } from "../kernel/environment.js";
import type { NewEntry, Policy, State } from "./needs.js";
import type { Pause } from "./state.js";

const MOST_PAUSES = 16;
/** No platform keeps a message for us this long, so an older date is a wrong one. */
const LONGEST_DELAY = 30 * 24 * HOUR;

/** When a message was sent, at the latest. A platform may round its dates down to a second. */
export const saidAt = ({ at, message: { sentAt } }: EntryOf<NewEntry, "message">): number =>
  at - sentAt > LONGEST_DELAY ? at : Math.min(at, sentAt + SECOND);

export function addPause(pauses: readonly Pause[], pause: Pause): Pause[] {
  const all = [...pauses, pause];
  if (all.length <= MOST_PAUSES) return all;
  const shortest = pauses.reduce((a, b) => (b.to - b.from < a.to - a.from ? b : a));
  return all.filter((it) => it !== shortest);
}

export interface Expiry {
  at: number;
  reason: "idle" | "daily";
}

/** When the session ends, if nothing is said after `activeAt`. */
export function expiryAfter({ session }: State, activeAt: number, policy: Policy): Expiry {
  const { idleMinutes = Infinity, dailyAt } = policy.session;
  if (session.startedAt === undefined) return { at: Infinity, reason: "idle" };
  const idle = Math.ceil(activeAt + idleMinutes * MINUTE);
  const daily = dailyAt ? nextTimeOfDay(session.startedAt, dailyAt, policy.timeZone) : Infinity;
  return idle <= daily ? { at: idle, reason: "idle" } : { at: daily, reason: "daily" };
}

/** The first recorded message that was said after the session's end. */
export function firstLateMessage(
  state: State,
  { now, policy }: Moment<Policy>,
): (Pause & Expiry) | undefined {
  for (const pause of state.session.pauses) {
    const expiry = expiryAfter(state, pause.from, policy);
    if (expiry.at <= Math.min(pause.to, now)) return { ...pause, ...expiry };
  }
  return undefined;
}

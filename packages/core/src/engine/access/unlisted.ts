import { HOUR, MINUTE } from "../../time.js";
import type { State } from "../machine.js";

/**
 * When to look again whether an unlisted chat has been listed. Only a chat with waiting work is
 * looked at, and the longer that work has been due, the less often.
 */
export function unlistedRecheck(state: State, now: number): number | undefined {
  const { queue, turn, outbox, schedules, erasure, hooks, lastAt = now } = state;
  const dueAt = [
    ...[queue.requests[0], turn, outbox.replies[0]].map((it) => it?.at ?? Infinity),
    ...schedules.map(({ dueAt }) => dueAt),
    erasure.length + hooks.length > 0 ? lastAt : Infinity,
  ].reduce((a, b) => Math.min(a, b));
  if (dueAt === Infinity) return undefined;
  const pause = Math.min(HOUR, Math.max(MINUTE, Math.floor((now - dueAt) / 10)));
  return Math.max(dueAt, now + pause);
}

import { HOUR, MINUTE } from "../../time.js";
import type { State } from "../machine.js";

/**
 * When to check again whether an unlisted chat has been listed. A chat with no waiting work is never
 * checked. Otherwise the pause is a tenth of how overdue the work is, from a minute to an hour.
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

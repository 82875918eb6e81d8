// When a repeating schedule comes: by a cron pattern, or at an interval.

import * as z from "zod";
import { latestCron, nextCron } from "../../cron.js";
import { countsDays, durationOf, lengthSchema } from "../../interval.js";
import { fromWallClock, MINUTE, wallClock } from "../../time.js";

export const intervalSchema = lengthSchema.extend({
  /** The first occurrence. For days and weeks it is what the clock shows, as `wallClock` gives it. */
  from: z.number(),
});
export type Interval = z.infer<typeof intervalSchema>;

/** The fields of a schedule that say when it comes. */
export interface Timing {
  dueAt: number;
  cron?: string | undefined;
  every?: Interval | undefined;
  timeZone?: string | undefined;
  hasOwnZone?: boolean | undefined;
}
type Recurrence = Omit<Timing, "dueAt">;

export const repeats = ({ cron, every }: Recurrence): boolean => (cron ?? every) !== undefined;

export const ownZone = ({ timeZone, hasOwnZone }: Recurrence): string | undefined =>
  hasOwnZone ? timeZone : undefined;

export const zoneOf = (timing: Recurrence, chatZone: string): string => ownZone(timing) ?? chatZone;

/** The occurrences of an interval on either side of `time`. None comes before the first. */
function around(every: Interval, time: number, zone: string): { latest: number; next: number } {
  const clock = countsDays(every) ? zone : "UTC";
  const step = durationOf(every);
  const nth = (n: number): number => fromWallClock(every.from + n * step, clock);
  // Around a change of the clocks, the estimate can be one too high or too low.
  let n = Math.max(0, Math.floor((wallClock(time, clock) - every.from) / step));
  while (nth(n) <= time) n += 1;
  return { latest: nth(Math.max(0, n - 1)), next: nth(n) };
}

/** The first occurrence after `after`. A schedule that does not repeat has none. */
export function nextOccurrence(
  timing: Recurrence,
  after: number,
  chatZone: string,
): number | undefined {
  const zone = zoneOf(timing, chatZone);
  if (timing.every) return around(timing.every, after, zone).next;
  return timing.cron === undefined ? undefined : nextCron(timing.cron, after, zone);
}

/** The latest occurrence up to `now`, of a schedule that is due. */
export function latestOccurrence(timing: Timing, now: number, chatZone: string): number {
  const { cron, every, dueAt } = timing;
  const zone = zoneOf(timing, chatZone);
  if (every) return around(every, now, zone).latest;
  return cron === undefined ? dueAt : latestCron(cron, dueAt, now, zone);
}

/** Enough occurrences to pass the end of an hour, where a pattern's minutes wrap around. */
const SAMPLED_OCCURRENCES = 62;

/** The least time between two occurrences, which is infinite for a schedule that does not repeat. */
export function shortestGapMinutes({ cron, every }: Recurrence, from: number): number {
  if (every) return durationOf(every) / MINUTE;
  if (cron === undefined) return Infinity;
  let shortest = Infinity;
  let at = nextCron(cron, from, "UTC");
  for (let seen = 0; at !== undefined && seen < SAMPLED_OCCURRENCES; seen += 1) {
    const next = nextCron(cron, at, "UTC");
    shortest = Math.min(shortest, (next ?? Infinity) - at);
    at = next;
  }
  return shortest / MINUTE;
}

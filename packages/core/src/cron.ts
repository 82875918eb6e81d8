import { Cron } from "croner";
import { DAY, fromWallClock, MINUTE, wallClock } from "./time.js";

const EVERY_HOUR = /^(@hourly|\S+\s+\*\s.*)$/i;

/**
 * When a cron pattern next matches. A pattern for every hour keeps its pace when the clocks change.
 * For any other pattern, a time that the clocks repeat counts once, and one that they skip comes late.
 */
export function nextCron(pattern: string, after: number, timezone: string): number | undefined {
  if (EVERY_HOUR.test(pattern.trim()))
    return new Cron(pattern, { timezone }).nextRun(new Date(after))?.getTime();
  // Given a zone, croner would skip "0 2,14 * * *" in spring and repeat it in autumn. So it
  // matches the clock's readings, which are then turned into times.
  const readings = new Cron(pattern, { utcOffset: 0 });
  // Just after the clocks go forward, a skipped reading is still to come. Yesterday's offset finds it.
  const from = Math.min(wallClock(after, timezone), wallClock(after - DAY, timezone) + DAY);
  for (let next = readings.nextRun(new Date(from)); next; next = readings.nextRun(next)) {
    const at = fromWallClock(next.getTime(), timezone);
    if (at > after) return at;
  }
  return undefined;
}

/** The pattern's latest match up to `now`. `known` is a match that has passed. */
export function latestCron(pattern: string, known: number, now: number, timezone: string): number {
  // Bisection, because a long downtime can hold a great many matches. None lies after `bound`.
  let [latest, bound] = [known, now];
  while (bound - latest >= MINUTE) {
    const middle = Math.floor((latest + bound) / 2);
    const next = nextCron(pattern, middle, timezone) ?? Infinity;
    if (next <= now) latest = next;
    else bound = middle;
  }
  return latest;
}

export const CRON_REMEDY: string =
  'Expected five fields (minute, hour, day, month, weekday) that can match, such as "0 8 * * 1-5".';

/** Accepts five fields or a name such as `@daily`. Croner would also take seconds, years, or a date. */
export function isCron(pattern: string): boolean {
  if (!/^(@[a-z]+|[^\s:]+(\s+[^\s:]+){4})$/i.test(pattern.trim())) return false;
  try {
    return nextCron(pattern, 0, "UTC") !== undefined;
  } catch {
    return false;
  }
}

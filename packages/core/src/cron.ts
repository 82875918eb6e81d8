import { Cron } from "croner";
import { DAY, fromWallClock, wallClock } from "./time.js";

const EVERY_HOUR = /^(@hourly|\S+\s+\*\s.*)$/i;

/**
 * When a cron pattern next matches. One for every hour keeps its pace through a change of the clocks.
 * For any other, a time that is repeated counts once, and one that is skipped comes late.
 */
export function nextCron(pattern: string, after: number, timezone: string): number | undefined {
  if (EVERY_HOUR.test(pattern.trim()))
    return new Cron(pattern, { timezone }).nextRun(new Date(after))?.getTime();
  // In a zone, croner would skip "0 2,14 * * *" in spring and repeat it in autumn.
  const readings = new Cron(pattern, { utcOffset: 0 });
  // By yesterday's offset too, for a skipped time that has yet to come.
  const from = Math.min(wallClock(after, timezone), wallClock(after - DAY, timezone) + DAY);
  for (let next = readings.nextRun(new Date(from)); next; next = readings.nextRun(next)) {
    const at = fromWallClock(next.getTime(), timezone);
    if (at > after) return at;
  }
  return undefined;
}

export const CRON_REMEDY: string =
  'Expected five fields (minute, hour, day, month, weekday) that can match, such as "0 8 * * 1-5".';

/** Croner would also take seconds, years, and a date in place of a pattern. */
export function isCron(pattern: string): boolean {
  if (!/^(@[a-z]+|[^\s:]+(\s+[^\s:]+){4})$/i.test(pattern.trim())) return false;
  try {
    return nextCron(pattern, 0, "UTC") !== undefined;
  } catch {
    return false;
  }
}

import { Cron } from "croner";

/** When a cron pattern next matches. A repeated hour counts once, and a skipped one comes late. */
export function nextCron(pattern: string, after: number, timezone: string): number | undefined {
  return new Cron(pattern, { timezone }).nextRun(new Date(after))?.getTime();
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

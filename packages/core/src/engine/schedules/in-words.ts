// How often a schedule comes, as a person would say it.

import cronstrue from "cronstrue";
import { countsDays } from "../../interval.js";
import { formatTime } from "../../time.js";
import type { Interval, Timing } from "./recurrence.js";

/** The library's words for the most common days, and what people call those days. */
const DAYS: readonly [RegExp, string][] = [
  [/^At ([^,]+), Monday through Friday$/, "every weekday at $1"],
  [/^At ([^,]+), only on (\w+day\b[^,]*)$/, "every $2 at $1"],
  [/^At (\d\d:\d\d(?: and \d\d:\d\d)?)$/, "every day at $1"],
];

function describeCron(cron: string): string {
  let words: string;
  try {
    words = cronstrue.toString(cron, { use24HourTimeFormat: true });
  } catch {
    // Croner runs a few patterns that this library cannot describe.
    return `by the pattern \`${cron}\``;
  }
  const plain = DAYS.reduce((text, [pattern, usual]) => text.replace(pattern, usual), words);
  return plain.charAt(0).toLowerCase() + plain.slice(1);
}

function describeInterval(every: Interval): string {
  const { count, unit, from } = every;
  const length = count === 1 ? unit : `${count} ${unit}s`;
  return `every ${length}${countsDays(every) ? ` at ${formatTime(from, "UTC").slice(-5)}` : ""}`;
}

/** Such as "every weekday at 08:00". A schedule that does not repeat has no such words. */
export function describeRecurrence({ cron, every }: Timing): string | undefined {
  if (every) return describeInterval(every);
  return cron === undefined ? undefined : describeCron(cron);
}

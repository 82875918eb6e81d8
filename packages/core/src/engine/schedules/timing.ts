import { CRON_REMEDY, isCron, nextCron } from "../../cron.js";
import { clip } from "../../text/quote.js";
import { describeTime, MINUTE, parseTime } from "../../time.js";
import type { Moment } from "../kernel/environment.js";
import type { Policy } from "./needs.js";
import type { Schedule } from "./state.js";

export type Timing = Pick<Schedule, "dueAt" | "cron">;

/** When a schedule first falls due, or what is wrong with it. */
export function readTiming(
  { at, cron }: { at?: string | number | undefined; cron?: string | undefined },
  { now, policy }: Moment<Policy>,
): Timing | string {
  if ((at === undefined) === (cron === undefined)) return "Give either `at` or `cron`.";
  if (cron !== undefined) {
    const dueAt = isCron(cron) ? nextCron(cron, now, policy.timeZone) : undefined;
    return dueAt === undefined
      ? `\`cron\` is not valid. ${CRON_REMEDY}`
      : { dueAt, cron: cron.trim() };
  }
  const dueAt = typeof at === "string" ? parseTime(at, policy.timeZone) : at;
  return dueAt === undefined
    ? '`at` is not valid. Expected an ISO 8601 date and time, such as "2030-03-04T10:00".'
    : { dueAt: Math.ceil(dueAt) };
}

/** Enough occurrences to pass the end of an hour, where a pattern's minutes wrap around. */
const SAMPLED = 62;

export function shortestGapMinutes(cron: string, from: number): number {
  let shortest = Infinity;
  for (
    let at = nextCron(cron, from, "UTC"), seen = 0;
    at !== undefined && seen < SAMPLED;
    seen += 1
  ) {
    const next: number | undefined = nextCron(cron, at, "UTC");
    shortest = Math.min(shortest, (next ?? Infinity) - at);
    at = next;
  }
  return shortest / MINUTE;
}

const SHOWN_CHARS = 200;

/** `quote` keeps what a person wrote from passing for anything else. */
export function describeSchedule(
  { id, kind, text, dueAt, cron }: Omit<Schedule, "seq">,
  timeZone: string,
  quote: (text: string) => string,
): string {
  const repeats = cron === undefined ? "" : `, then by ${quote(cron)}`;
  return `${id}: next ${describeTime(dueAt, timeZone)}${repeats}: ${kind} ${quote(clip(text, SHOWN_CHARS))}`;
}

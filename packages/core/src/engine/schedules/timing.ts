import { CRON_REMEDY, isCron, nextCron } from "../../cron.js";
import { MINUTE, parseTime } from "../../time.js";
import type { Moment } from "../kernel/environment.js";
import type { Policy } from "./needs.js";
import type { Schedule } from "./state.js";

export type Timing = Pick<Schedule, "dueAt" | "cron" | "timeZone">;

export interface When {
  at?: string | number | undefined;
  cron?: string | undefined;
}

/** When a schedule first falls due, or a message that says what is wrong with `at` or `cron`. */
export function readTiming({ at, cron }: When, { now, policy }: Moment<Policy>): Timing | string {
  const { timeZone } = policy;
  if ((at === undefined) === (cron === undefined)) return "Give either `at` or `cron`.";
  if (cron !== undefined) {
    const dueAt = isCron(cron) ? nextCron(cron, now, timeZone) : undefined;
    return dueAt === undefined
      ? `\`cron\` is not valid. ${CRON_REMEDY}`
      : { dueAt, cron: cron.trim(), timeZone };
  }
  const dueAt = typeof at === "string" ? parseTime(at, timeZone) : at;
  return dueAt === undefined
    ? '`at` is not valid. Expected an ISO 8601 date and time, such as "2030-03-04T10:00".'
    : { dueAt: Math.ceil(dueAt) };
}

/** Enough occurrences to pass the end of an hour, where a pattern's minutes wrap around. */
const SAMPLED_OCCURRENCES = 62;

export function shortestGapMinutes(cron: string, from: number): number {
  let shortest = Infinity;
  let at = nextCron(cron, from, "UTC");
  for (let seen = 0; at !== undefined && seen < SAMPLED_OCCURRENCES; seen += 1) {
    const next = nextCron(cron, at, "UTC");
    shortest = Math.min(shortest, (next ?? Infinity) - at);
    at = next;
  }
  return shortest / MINUTE;
}

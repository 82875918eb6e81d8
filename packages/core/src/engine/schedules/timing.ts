// Reads the time that the model or a program asks for.

import { CRON_REMEDY, isCron } from "../../cron.js";
import { countsDays, durationOf, LENGTH_REMEDY, parseLength } from "../../interval.js";
import { fromWallClock, parseTime, wallClock } from "../../time.js";
import { findZone, nearestZones } from "../../zone-names.js";
import type { Moment } from "../kernel/environment.js";
import type { Policy } from "./needs.js";
import { nextOccurrence, ownZone, type Timing, zoneOf } from "./recurrence.js";

export interface When {
  at?: string | number | undefined;
  cron?: string | undefined;
  every?: string | undefined;
  timeZone?: string | undefined;
}

export const namesTime = ({ at, cron, every, timeZone }: When): boolean =>
  (at ?? cron ?? every ?? timeZone) !== undefined;

type Zoned = Pick<Timing, "hasOwnZone"> & { timeZone: string };

function atInterval(
  text: string,
  first: number | undefined,
  zoned: Zoned,
  now: number,
): Timing | string {
  const length = parseLength(text);
  if (!length) return `\`every\` is not valid. ${LENGTH_REMEDY}`;
  const start = first ?? now;
  const reading = countsDays(length) ? wallClock(start, zoned.timeZone) : start;
  const every = { ...length, from: reading + (first === undefined ? durationOf(length) : 0) };
  return { ...zoned, every, dueAt: nextOccurrence({ every }, now, zoned.timeZone) ?? start };
}

/** When a schedule first falls due and how it repeats, or a message that says what is wrong. */
export function readTiming(when: When, { now, policy }: Moment<Policy>): Timing | string {
  const named = when.timeZone;
  const timeZone = named === undefined ? policy.timeZone : findZone(named);
  if (timeZone === undefined)
    return `\`timeZone\` is not valid. The nearest are ${nearestZones(named ?? "").join(", ")}.`;
  return timingIn(timeZone, when, now);
}

/** Like `readTiming`, once the zone is known: the one that `when` names, or else the chat's. */
export function timingIn(timeZone: string, when: When, now: number): Timing | string {
  const { at, cron, every } = when;
  if ((cron === undefined) === ((at ?? every) === undefined))
    return "Give either `at` or `cron`, or `every` with or without `at`.";
  const zoned: Zoned = { timeZone, ...(when.timeZone !== undefined && { hasOwnZone: true }) };
  if (cron !== undefined) {
    const dueAt = isCron(cron) ? nextOccurrence({ cron }, now, timeZone) : undefined;
    return dueAt === undefined
      ? `\`cron\` is not valid. ${CRON_REMEDY}`
      : { ...zoned, dueAt, cron: cron.trim() };
  }
  const time = typeof at === "string" ? parseTime(at, timeZone) : at;
  const first = time === undefined ? undefined : Math.ceil(time);
  if (every !== undefined && (at === undefined || first !== undefined))
    return atInterval(every, first, zoned, now);
  return first === undefined
    ? '`at` is not valid. Expected an ISO 8601 date and time, such as "2030-03-04T10:00".'
    : { ...zoned, dueAt: first };
}

/** The timing of a schedule that replaces `old`. What `when` leaves out stays as it was. */
export function changeTiming(old: Timing, when: When, moment: Moment<Policy>): Timing | string {
  const { dueAt, cron, every, timeZone, hasOwnZone } = old;
  if (!namesTime(when)) return { dueAt, cron, every, timeZone, hasOwnZone };
  const changed = { ...when, timeZone: when.timeZone ?? ownZone(old) };
  if (when.cron !== undefined) return readTiming(changed, moment);
  if (cron !== undefined && (when.at ?? when.every) === undefined)
    return readTiming({ ...changed, cron }, moment);

  // In another zone, the schedule keeps what the clock shows: "I meant nine in New York".
  const oldZone = zoneOf(old, moment.policy.timeZone);
  const newZone = findZone(when.timeZone ?? oldZone) ?? oldZone;
  const sameTime = fromWallClock(wallClock(dueAt, oldZone), newZone);
  // A new interval of minutes or hours has no time of day to keep, and counts from now.
  const length = when.every === undefined ? undefined : parseLength(when.every);
  const at = when.at ?? (length && !countsDays(length) ? undefined : sameTime);
  const sameLength = every && `${every.count} ${every.unit}`;
  return readTiming({ ...changed, at, every: when.every ?? sameLength }, moment);
}

import * as z from "zod";
import { nearestZones } from "./zone-names.js";

export const SECOND = 1000;
export const MINUTE: number = 60 * SECOND;
export const HOUR: number = 60 * MINUTE;
export const DAY: number = 24 * HOUR;

/** Machines may disagree about the time by this much, and a clock may be adjusted by as much. */
const CLOCK_TOLERANCE = 10 * MINUTE;

/** Whether a clock that once showed `at` was wrong, since that time has still not come. */
export const wasClockAhead = (at: number, now: number): boolean => at > now + CLOCK_TOLERANCE;

// Building a formatter costs far more than a turn's other work, so each zone's is kept.
const formatters = new Map<string, Intl.DateTimeFormat>();

/** What a clock in the zone shows at `at`, as the time at which a UTC clock shows the same. */
export function wallClock(at: number, timeZone: string): number {
  if (timeZone === "UTC") return at;
  let formatter = formatters.get(timeZone);
  if (!formatter) {
    formatter = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    formatters.set(timeZone, formatter);
  }
  const [, sign, hours = 0, minutes = 0] =
    /GMT([+\u2212-])(\d+):(\d+)/.exec(formatter.format(at)) ?? [];
  return at + (sign === "+" ? 1 : -1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** Whether this is the name of a zone. Some versions of Node also take "+05:30", but agents do not. */
function isTimeZone(timeZone: string): boolean {
  if (/^[+\u2212-]/.test(timeZone)) return false;
  try {
    wallClock(0, timeZone);
    return true;
  } catch {
    return false;
  }
}

export const timeZoneSchema: z.ZodString = z.string().refine(isTimeZone, {
  error: ({ input }) =>
    `Expected an IANA time zone, such as "Europe/Oslo". The nearest are ${nearestZones(String(input)).join(", ")}.`,
});

/** `2026-03-04 10:00`, in the zone. */
export function formatTime(at: number, timeZone: string): string {
  return new Date(wallClock(at, timeZone)).toISOString().slice(0, 16).replace("T", " ");
}

export function formatDuration(ms: number): string {
  if (ms < HOUR) return `${Math.max(0, Math.floor(ms / MINUTE))} min`;
  if (ms < DAY) return `${Math.floor(ms / HOUR)} h ${Math.floor((ms % HOUR) / MINUTE)} min`;
  return `${Math.floor(ms / DAY)} d ${Math.floor((ms % DAY) / HOUR)} h`;
}

/**
 * The inverse of `wallClock`. When the clocks go back and show a reading twice, this is the first
 * time. When they skip a reading, this is as late as the skip is long.
 */
export function fromWallClock(reading: number, timeZone: string): number {
  const withOffsetOf = (near: number): number => reading - (wallClock(near, timeZone) - near);
  const [early, late] = [withOffsetOf(reading - DAY), withOffsetOf(reading + DAY)];
  return [early, late].find((at) => wallClock(at, timeZone) === reading) ?? early;
}

/** When the zone's clocks next show `HH:MM`. */
export function nextTimeOfDay(after: number, time: string, timeZone: string): number {
  const [hours = 0, minutes = 0] = time.split(":").map(Number);
  const today =
    Math.floor(wallClock(after, timeZone) / DAY) * DAY + hours * HOUR + minutes * MINUTE;
  const first = fromWallClock(today, timeZone);
  return first > after ? first : fromWallClock(today + DAY, timeZone);
}

const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i;

/** Reads an ISO 8601 date and time. One with no offset is taken to be in the zone. */
export function parseTime(text: string, timeZone: string): number | undefined {
  const [, date, time, offset] = ISO.exec(text.trim()) ?? [];
  const at = Date.parse(`${date}T${time}${offset ?? "Z"}`);
  // `Date.parse` would take 31 February for a day in March.
  if (Number.isNaN(at) || dayOf(Date.parse(`${date}`), "UTC") !== date) return undefined;
  return offset ? at : fromWallClock(at, timeZone);
}

/** `2026-03-04`, in the zone. */
export const dayOf = (at: number, timeZone: string): string =>
  formatTime(at, timeZone).slice(0, 10);

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** `Wednesday 2026-03-04 10:00 (Europe/Oslo)`. */
export const describeTime = (at: number, timeZone: string): string =>
  `${WEEKDAYS[new Date(wallClock(at, timeZone)).getUTCDay()]} ${formatTime(at, timeZone)} (${timeZone})`;

// The length of an interval, as `every` gives it.

import * as z from "zod";
import { DAY, HOUR, MINUTE } from "./time.js";

const UNITS = { minute: MINUTE, hour: HOUR, day: DAY, week: 7 * DAY };

/** No schedule may be further away than this. */
export const FURTHEST: number = 100 * 365 * DAY;

export const LENGTH_REMEDY =
  'Expected whole minutes, hours, days or weeks, such as "90m" or "14d". For months, use `cron`.';

export const lengthSchema = z.object({
  count: z.number(),
  unit: z.enum(["minute", "hour", "day", "week"]),
});
export type Length = z.infer<typeof lengthSchema>;

export const durationOf = ({ count, unit }: Length): number => count * UNITS[unit];

/** Days and weeks are counted on the calendar, so they keep their time of day when the clocks change. */
export const countsDays = ({ unit }: Length): boolean => UNITS[unit] >= DAY;

/** Reads "90m", "2 weeks" or "1.5h". Months are left to cron, since they differ in length. */
export function parseLength(text: string): Length | undefined {
  const [, number, name = ""] = /^(\d+(?:\.\d+)?) *([a-z]+?)s?$/i.exec(text.trim()) ?? [];
  const unit = lengthSchema.shape.unit.options.find((it) => it.startsWith(name.toLowerCase()));
  // Many write "M" for a month, and "ms" means milliseconds.
  if (!number || !unit || name === "M" || /ms$/i.test(text.trim())) return undefined;
  const length = { count: Number(number), unit };
  const isExact = Number.isInteger(length.count) || unit === "hour";
  const duration = durationOf(length);
  return isExact && duration >= MINUTE && duration <= FURTHEST ? length : undefined;
}

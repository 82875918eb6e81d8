import * as z from "zod";
import { count, type LimitsOf, type NoticesOf, type SettingsOf } from "../kernel/settings.js";

export const settings = {
  schedules: z.boolean().default(true),
  /** Let a group's members set schedules that repeat more often than daily. */
  frequentSchedules: z.boolean().default(false),
};

export const limits = {
  schedules: count.default(100),
  scheduleMinutes: count.default(5),
};

export const notices = {
  late: "This comes late: it was due on {time}.",
  schedules: "{schedules}\n\nTo cancel one, send `/schedules cancel ID`.",
  noSchedules: "Nothing is scheduled here.",
  cancelled: "Cancelled.",
};

export type ScheduleSettings = SettingsOf<typeof settings> &
  LimitsOf<typeof limits> &
  NoticesOf<typeof notices>;

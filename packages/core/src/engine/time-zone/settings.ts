import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  timeZone: "In this chat it is {time}.",
  timeZoneSet: "Changed. Repeating schedules that name no zone of their own follow the new one.",
  badTimeZone:
    "No time zone has that name. The nearest names are {zones}. If yours is not among them, try a large city that has your time.",
};

export type TimeZoneSettings = NoticesOf<typeof notices>;

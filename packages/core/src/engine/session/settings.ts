import * as z from "zod";
import { count, type SettingsOf } from "../kernel/settings.js";

export const settings = {
  session: z
    .strictObject({
      idleMinutes: z.number().positive().optional(),
      dailyAt: z
        .string()
        .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, { error: 'Expected a 24-hour time, such as "04:00".' })
        .optional(),
      recapChars: count.default(40_000),
      withholdOnAccountChange: z.boolean().default(false),
    })
    .prefault({}),
};

export type SessionSettings = SettingsOf<typeof settings>;

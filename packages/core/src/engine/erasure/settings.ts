import * as z from "zod";
import type { SettingsOf } from "../kernel/settings.js";

export const settings = {
  retentionDays: z.number().positive().optional(),
};

export type ErasureSettings = SettingsOf<typeof settings>;

import * as z from "zod";
import type { LimitsOf } from "../kernel/settings.js";

export const limits = {
  usdPerDay: z.number().nonnegative().optional(),
  usdPerSenderPerDay: z.number().nonnegative().optional(),
};

export type LedgerSettings = LimitsOf<typeof limits>;

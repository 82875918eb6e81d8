import * as z from "zod";
import type { NoticesOf, SettingsOf } from "../kernel/settings.js";

export const settings = {
  progress: z.boolean().default(true),
};

export const notices = {
  working: "Working for {time}: {step}",
  compacting: "Working for {time}: compacting our conversation, which can take a minute or two.",
};

export type ProgressSettings = SettingsOf<typeof settings> & NoticesOf<typeof notices>;

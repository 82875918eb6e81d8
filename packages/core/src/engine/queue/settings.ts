import { unaddressedSchema } from "../../chat/settings.js";
import { type LimitsOf, type SettingsOf, seconds } from "../kernel/settings.js";

export const settings = {
  unaddressed: unaddressedSchema.default("context"),
};

export const limits = {
  waitSeconds: seconds.default(900),
};

export type QueueSettings = SettingsOf<typeof settings> & LimitsOf<typeof limits>;

import { type LimitsOf, seconds } from "../kernel/settings.js";

export const limits = {
  hookSeconds: seconds.default(120),
};

export type HookSettings = LimitsOf<typeof limits>;

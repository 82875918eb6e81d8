import { count, type LimitsOf } from "../kernel/settings.js";

export const limits = {
  /** How many characters of a call's input, and of its result, the journal keeps. */
  callChars: count.default(4000),
};

export type CallSettings = LimitsOf<typeof limits>;

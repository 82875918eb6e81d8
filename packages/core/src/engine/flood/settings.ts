import { count, type LimitsOf, type NoticesOf } from "../kernel/settings.js";

export const limits = {
  turnsPerMinute: count.default(60),
};

export const notices = {
  flood: "That is too many messages at once. Please wait a minute, then ask again.",
};

export type FloodSettings = LimitsOf<typeof limits> & NoticesOf<typeof notices>;

import * as z from "zod";
import { count, type LimitsOf, type NoticesOf, type SettingsOf } from "../kernel/settings.js";

export const settings = {
  preview: z.boolean().default(false),
  replies: z
    .strictObject({
      postPlainText: z.boolean().default(true),
      whenUnknown: z.enum(["resend", "skip"]).default("resend"),
      retryHours: z.number().positive().default(24),
    })
    .prefault({}),
};

export const limits = {
  attempts: count.default(5),
  parts: count.default(20),
  partsBeforeFile: count.default(6),
};

export const notices = {
  cut: "That answer was too long for the chat, so the rest is left out.",
  undeliverable: "I could not get my answer into this chat. Please ask again.",
  fileFailed: "I could not get the file {name} into this chat.",
  withheld: "That answer was withheld.",
};

export type OutboxSettings = SettingsOf<typeof settings> &
  LimitsOf<typeof limits> &
  NoticesOf<typeof notices>;

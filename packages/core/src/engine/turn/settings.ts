import * as z from "zod";
import { deliveryModeSchema } from "../../chat/settings.js";
import {
  count,
  type LimitsOf,
  type NoticesOf,
  type SettingsOf,
  seconds,
} from "../kernel/settings.js";

export const settings = {
  /** Each conversation has a working folder that lasts, and the file tools for it. */
  notes: z.boolean().default(false),
  systemPrompt: z.string().default(""),
  delivery: deliveryModeSchema.default("automatic"),
  /** The agent of each chat that names no other. Absent: the bot's `runner`. */
  agent: z.string().trim().min(1).optional(),
  /** The profile of each chat that names no other, such as one that was listed by pairing. */
  profile: z.string().trim().min(1).optional(),
};

export const limits = {
  attachmentBytes: count.default(10_000_000),
  callbackSeconds: seconds.default(10),
  silenceSeconds: seconds.default(3600),
};

export const notices = {
  noAnswer: "I have no answer to that. Please try asking another way.",
  failed: "Something went wrong, and I could not finish my answer. Please try again.",
  interrupted: "I was interrupted too often to answer that. Please ask again.",
  auth: "I cannot sign in to the model. My operator needs to check its credentials.",
  billing: "The model's account is out of credit. My operator needs to check it.",
  stalled: "The model stopped responding. Please try again.",
  tooBig: "That message is too big for me to read. Please send a shorter one.",
  declined: "The model declined to answer that. If this keeps happening, try /new.",
  unknownModel: "That model is not available. Choose another with /model.",
  notTranscribed: "I could not make out that voice message. Reply to it, and I will try again.",
  stopped: "Stopped.",
  compacted: "Compacted the session.",
  nothingToCompact: "There is nothing to compact yet.",
};

export type TurnSettings = SettingsOf<typeof settings> &
  LimitsOf<typeof limits> &
  NoticesOf<typeof notices>;

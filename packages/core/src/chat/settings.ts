import * as z from "zod";
import { CRON_REMEDY, isCron } from "../cron.js";
import { LENGTH_REMEDY, parseLength } from "../interval.js";
import { parseTime, timeZoneSchema } from "../time.js";

export const deliveryModeSchema = z.enum(["automatic", "message_tool_only"]);
export type DeliveryMode = z.infer<typeof deliveryModeSchema>;

export const unaddressedSchema = z.enum(["context", "room_event", "ignore"]);

/** A chat's or a person's id. A number is refused if it is too large to be exact. */
export const idSchema = z
  .union([z.string(), z.number()], { error: 'Expected an id, such as "123".' })
  .refine((id) => typeof id === "string" || Number.isSafeInteger(id), {
    error: "This id is not exact as a number. Put it in quotes.",
  })
  .transform((id) => String(id).trim())
  .refine((id) => id !== "", { error: "An id cannot be empty." });

const words = z.string().trim().min(1);

/** The mentions of this many people fit in one post with the reason for a handover. */
const MOST_PINGED = 20;

const chatScheduleSchema = z
  .strictObject({
    cron: z.string().refine(isCron, { error: CRON_REMEDY }).optional(),
    every: z.string().refine(parseLength, { error: LENGTH_REMEDY }).optional(),
    /** The first occurrence of `every`, which may be in the past. */
    at: z
      .string()
      .refine((at) => parseTime(at, "UTC") !== undefined, {
        error: 'Expected an ISO 8601 date and time, such as "2030-03-04T10:00".',
      })
      .optional(),
    timeZone: timeZoneSchema.optional(),
    post: words.optional(),
    prompt: words.optional(),
  })
  .refine(({ cron, every, at }) => (cron ? !every && !at : every), {
    error: "Give either cron, or every with or without at.",
  })
  .refine(({ post, prompt }) => (post === undefined) !== (prompt === undefined), {
    error: "Give either post or prompt.",
  });

export const chatSettingsSchema = z.strictObject({
  id: idSchema,
  systemPrompt: z.string().optional(),
  delivery: deliveryModeSchema.optional(),
  unaddressed: unaddressedSchema.optional(),
  /** Treat every message as addressed to the bot. */
  alwaysOn: z.boolean().optional(),
  /** Let the platform unfold the links in the bot's posts. */
  linkPreviews: z.boolean().optional(),
  /** Open a thread for each question, on a platform that can. */
  threads: z.boolean().optional(),
  /** One of the bot's `agents`. */
  agent: words.optional(),
  /** One of the runner's profiles. */
  profile: words.optional(),
  model: words.optional(),
  /** The people and roles who can start a turn, besides admins. With a workspace the default is none. */
  allowFrom: z.union([z.literal("everyone"), z.array(idSchema)]).optional(),
  /** The people and roles who can answer this chat's approvals, besides admins. */
  approvers: z.array(idSchema).optional(),
  /** The people and roles whom the model's `handover` tool pings. */
  handover: z.array(idSchema).max(MOST_PINGED).optional(),
  /** The folder that the model's `search` tool reads. `false` turns the bot's own folder off here. */
  knowledge: z.union([words, z.literal(false)]).optional(),
  /** Let a group's members set schedules that repeat more often than daily. */
  frequentSchedules: z.boolean().optional(),
  timeZone: timeZoneSchema.optional(),
  notes: z.boolean().optional(),
  facts: z.boolean().optional(),
  schedules: z.boolean().optional(),
  schedule: z.array(chatScheduleSchema).optional(),
});
export type ChatSettings = z.output<typeof chatSettingsSchema>;

/** The options that every channel shares: who may talk to the bot, and who may change things. */
export const accessSchema = z.strictObject({
  chats: z.array(
    z.preprocess(
      (chat: string | number | z.input<typeof chatSettingsSchema>) =>
        typeof chat === "object" ? chat : { id: chat },
      chatSettingsSchema,
    ),
  ),
  admins: z.array(idSchema).default([]),
  blocked: z.array(idSchema).optional(),
});

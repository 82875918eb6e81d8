import * as z from "zod";
import { type Sender, senderSchema } from "../../chat/message.js";
import { commandSchema } from "../kernel/command.js";
import { storedFileSchema } from "../kernel/stored-file.js";
import { causeSchema } from "./entries.js";
import { pieceSchema } from "./follow-up.js";

export const contentSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("message"),
    sender: senderSchema,
    addressed: z.boolean(),
    /** The message is addressed only by its place, and may be meant for somebody else. */
    implicit: z.boolean().optional(),
    album: z.string().optional(),
    piece: pieceSchema,
    /** For an edit that addresses the bot: the id of the message that it changed. */
    edits: z.string().optional(),
  }),
  z.object({ type: z.literal("command"), sender: senderSchema, command: commandSchema }),
  z.object({
    type: z.literal("prompt"),
    cause: causeSchema.optional(),
    /** The prompt's data, until a reply shows it to the chat. */
    data: z.string().optional(),
  }),
  z.object({
    type: z.literal("post"),
    text: z.string(),
    data: z.string().optional(),
    files: z.array(storedFileSchema).optional(),
  }),
]);

export const requestSchema = contentSchema.and(
  z.object({
    seq: z.number(),
    at: z.number(),
    id: z.string(),
    /** How many messages the journal has before this entry. */
    messagesBefore: z.number(),
  }),
);

export type Request = z.infer<typeof requestSchema>;

export type RequestOf<Type extends Request["type"]> = Extract<Request, { type: Type }>;

export function sendersOf(request: Request): Sender[] {
  if (request.type === "prompt") return request.cause?.by ?? [];
  return request.type === "post" ? [] : [request.sender];
}

export const stateSchema = z.object({
  requests: z.array(requestSchema),
  /** How many `message` entries there are. */
  messages: z.number(),
  /** The `seq` of the last request that had a turn. */
  takenUpTo: z.number(),
  /** Each sender's last message to the bot, for as long as a further message may continue it. */
  recent: z.array(pieceSchema),
  /** Whether this is a direct chat. That is unknown until a message has come. */
  direct: z.boolean().optional(),
});

export type Queue = z.infer<typeof stateSchema>;

export const initial = (seq: number): Queue => ({
  requests: [],
  messages: 0,
  takenUpTo: seq,
  recent: [],
});

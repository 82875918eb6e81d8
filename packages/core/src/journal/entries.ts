import * as z from "zod";
import { commandSchema } from "../chat/commands.js";
import { messageSchema, senderSchema } from "../chat/message.js";
import { deliveryModeSchema } from "../chat/settings.js";
import { failureSchema, usageSchema } from "../ports/runner.js";

/**
 * A point in what was said. One number cannot name it, because a message can be journalled during
 * a turn, ahead of an answer that was written without it.
 */
export const markSchema = z.object({
  /** Covers the messages up to this `seq`, */
  heard: z.number(),
  /** and the replies up to this `seq`, */
  said: z.number(),
  /** which together are this many. */
  count: z.number(),
});
export type Mark = z.infer<typeof markSchema>;

export const turnKindSchema = z.enum(["user_request", "room_event", "compact"]);
export const endReasonSchema = z.enum(["new", "reset", "idle", "daily"]);
export const replySourceSchema = z.enum(["tool", "text", "post", "notice", "approval", "preview"]);
export const buttonsSchema = z.array(z.object({ label: z.string(), value: z.string() }));

const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), at: z.number(), ...shape });

/** Journal format 1. Fields that point at another entry hold its `seq`. */
export const entrySchema = z.discriminatedUnion("type", [
  // Recorded by any machine, at any time.
  entry("message", { message: messageSchema, wants: z.enum(["answer", "room_event", "context"]) }),
  entry("command", { id: z.string(), sender: senderSchema, command: commandSchema }),
  entry("prompt", { id: z.string(), text: z.string() }),
  entry("post", { id: z.string(), text: z.string() }),
  entry("pressed", { approval: z.string(), allow: z.boolean(), by: senderSchema }),
  entry("forgotten", {}),

  // Appended by the holder: the queue.
  entry("handled", { requests: z.array(z.number()), reason: z.string() }),
  entry("model-set", { model: z.string().optional() }),
  entry("transcribed", { message: z.number(), sender: senderSchema, text: z.string() }),

  // Turns. A turn takes more than one run after a crash, a nudge or a lost session.
  entry("turn-started", {
    requests: z.array(z.number()),
    kind: turnKindSchema,
    mode: deliveryModeSchema,
  }),
  entry("run-started", {
    machine: z.string(),
    account: z.string(),
    /** The session that it resumes. */
    sessionId: z.string().optional(),
    /** Why it starts a new one instead. */
    fresh: z.string().optional(),
    /** What came before this turn is from now on kept from the model. */
    withheld: z.boolean().optional(),
    directive: z.enum(["tool-only", "room-event"]).optional(),
  }),
  entry("finalized", {}),
  entry("approval-asked", { approval: z.string(), tool: z.string(), expiresAt: z.number() }),
  entry("approval-settled", { approval: z.string(), allowed: z.boolean(), reason: z.string() }),
  entry("run-ended", {
    outcome: z.enum(["completed", "stopped", "failed"]),
    failure: failureSchema.optional(),
    usage: usageSchema.optional(),
    /** The session that now holds this turn, and the group intro that it has had. */
    bound: z.object({ sessionId: z.string(), activation: z.string().optional() }).optional(),
  }),
  entry("session-dropped", { machine: z.string(), reason: failureSchema }),
  entry("nudged", { reason: z.string() }),
  entry("turn-ended", {
    reason: z.string(),
    /** The model could not take these messages, so no later turn carries them. */
    shunned: z.boolean().optional(),
  }),

  // Replies. Each is recorded, and each attempt announced, before anything is sent.
  entry("reply", {
    source: replySourceSchema,
    text: z.string(),
    key: z.string(),
    /** The turn that it belongs to. */
    turn: z.number().optional(),
    replyTo: z.string().optional(),
    buttons: buttonsSchema.optional(),
  }),
  entry("sending", { reply: z.number(), part: z.number() }),
  entry("send-deferred", {
    reply: z.number(),
    until: z.number(),
    reason: z.string(),
    /** The attempt may have arrived, so the next one may show the part twice. */
    mayDouble: z.boolean().optional(),
    /** The attempt's holder died, so it says nothing about the network. */
    crashed: z.boolean().optional(),
    /** The preview could not be edited, so the next attempt posts afresh. */
    dropsPreview: z.boolean().optional(),
  }),
  entry("part-ended", {
    reply: z.number(),
    part: z.number(),
    outcome: z.enum(["sent", "refused", "expired", "unconfirmed"]),
    id: z.string().optional(),
    reason: z.string().optional(),
  }),
  entry("reply-ended", { reply: z.number() }),
  /** The assistant's speech, as far as the chat received it. */
  entry("said", { reply: z.number(), text: z.string() }),

  // Sessions.
  entry("session-ended", { reason: endReasonSchema, upTo: markSchema, hooks: z.array(z.string()) }),
  entry("hook-ran", {
    session: z.number(),
    hook: z.string(),
    failed: z.object({ reason: z.string(), retryAt: z.number() }).optional(),
  }),
]);

/** An entry before a store numbers it. */
export type NewEntry = z.infer<typeof entrySchema>;
/** `seq` counts from 1 in each conversation, in the order of writing. */
export type Entry = NewEntry & { seq: number };
export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

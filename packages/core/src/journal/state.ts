import * as z from "zod";
import { commandSchema } from "../chat/commands.js";
import { deliveryModeSchema } from "../chat/settings.js";
import { failureSchema, usageSchema } from "../ports/runner.js";
import {
  buttonsSchema,
  endReasonSchema,
  type Mark,
  markSchema,
  replySourceSchema,
  turnKindSchema,
} from "./entries.js";

// A conversation's state is a fold of its journal. Its size follows the work that is open, never
// the length of the journal. Change a shape or its meaning only with STATE_FORMAT in checkpoint.ts.

const request = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.object({
    seq: z.number(),
    at: z.number(),
    id: z.string(),
    /** How many messages the journal has before this entry. */
    messagesBefore: z.number(),
    ...shape,
  });

const requestSchema = z.discriminatedUnion("type", [
  request({
    type: z.literal("message"),
    sender: z.string(),
    addressed: z.boolean(),
    album: z.string().optional(),
  }),
  request({ type: z.literal("command"), sender: z.string(), command: commandSchema }),
  request({ type: z.literal("prompt") }),
  request({ type: z.literal("post"), text: z.string() }),
]);
/** Something recorded that waits for the holder. */
export type Request = z.infer<typeof requestSchema>;
export type RequestOf<Type extends Request["type"]> = Extract<Request, { type: Type }>;

const turnSchema = z.object({
  id: z.number(),
  kind: turnKindSchema,
  mode: deliveryModeSchema,
  requests: z.array(z.number()),
  senders: z.array(z.string()),
  /** The id of what it answers, from which its replies' keys are derived. */
  inboundId: z.string(),
  replyTo: z.string().optional(),
  /** Just before its first request, and just after its last. */
  from: markSchema,
  upTo: markSchema,
  saidBefore: z.number(),
  /** Messages after this `seq` have had no turn before. */
  newAfter: z.number(),
  replies: z.number(),
  sends: z.array(z.string()),
  final: z.boolean(),
  previewed: z.boolean(),
  nudged: z.boolean(),
  /** The run that has started and not ended. */
  run: z.object({ machine: z.string(), account: z.string(), resumed: z.boolean() }).optional(),
  /** Runs that a crash of ours cut short. */
  crashes: z.number(),
  /** Its last run was cut short, by a crash or a shutdown. */
  interrupted: z.boolean(),
  droppedSession: failureSchema.optional(),
  approvals: z.array(
    z.object({ id: z.string(), expiresAt: z.number(), allow: z.boolean().optional() }),
  ),
});
export type Turn = z.infer<typeof turnSchema>;

const outgoingSchema = z.object({
  seq: z.number(),
  at: z.number(),
  source: replySourceSchema,
  text: z.string(),
  key: z.string(),
  turn: z.number().optional(),
  replyTo: z.string().optional(),
  buttons: buttonsSchema.optional(),
  /** The part to send next, and those before it that the chat has, or probably has. */
  part: z.number(),
  arrived: z.array(z.number()),
  attempts: z.object({
    count: z.number(),
    inFlight: z.boolean(),
    firstAt: z.number().optional(),
    notBefore: z.number().optional(),
    /** An attempt got no answer from the platform, and has used the part's one resend. */
    mayDouble: z.boolean().optional(),
    crashes: z.number().optional(),
  }),
});
export type Outgoing = z.infer<typeof outgoingSchema>;

const bindingSchema = z.object({
  machine: z.string(),
  sessionId: z.string(),
  authProfileId: z.string(),
  activation: z.string().optional(),
  /** What this CLI session has really been given. */
  seen: markSchema,
});
export type Binding = z.infer<typeof bindingSchema>;

const sessionSchema = z.object({
  from: markSchema,
  startedAt: z.number().optional(),
  activeAt: z.number().optional(),
  turns: z.number(),
  usage: usageSchema,
  /** One for each machine that has run a turn of it. */
  bindings: z.array(bindingSchema),
  /** Stretches of messages that the model could not take. */
  shunned: z.array(z.object({ after: z.number(), upTo: z.number() })),
  /** Where the messages begin that were new to the turns that have just been shunned. */
  shunnedStreakAfter: z.number().optional(),
});
export type Session = z.infer<typeof sessionSchema>;

const endedSessionSchema = z.object({
  id: z.number(),
  reason: endReasonSchema,
  from: markSchema,
  upTo: markSchema,
  hooks: z.array(z.object({ name: z.string(), failures: z.number(), notBefore: z.number() })),
});
export type Ended = z.infer<typeof endedSessionSchema>;

const troubleSchema = z.object({
  reply: z.number(),
  at: z.number(),
  kind: z.enum(["refused", "expired", "unconfirmed", "possible-duplicate"]),
  reason: z.string(),
});
export type Trouble = z.infer<typeof troubleSchema>;

export const stateSchema = z.object({
  seq: z.number(),
  lastAt: z.number().optional(),
  /** How many `message` and `said` entries there are. */
  messages: z.number(),
  said: z.number(),
  /** Unknown until a message has come. */
  direct: z.boolean().optional(),
  queue: z.array(requestSchema),
  turn: turnSchema.optional(),
  /** The `seq` of the last request that had a turn. */
  takenUpTo: z.number(),
  outbox: z.array(outgoingSchema),
  /** A posted preview, which the next reply of its turn replaces. */
  preview: z.object({ turn: z.number(), id: z.string() }).optional(),
  session: sessionSchema,
  /** Sessions whose hooks have not all run. */
  ended: z.array(endedSessionSchema),
  account: z.string().optional(),
  /** Nothing before this mark reaches the model. */
  withheldUpTo: markSchema.optional(),
  model: z.string().optional(),
  floodNotices: z.array(z.object({ sender: z.string(), at: z.number() })),
  /** The latest troubles, and how many there have been. */
  troubles: z.array(troubleSchema),
  troubleCount: z.number(),
});
export type State = z.infer<typeof stateSchema>;

export function newSession(from: Mark): Session {
  return { from, turns: 0, usage: {}, bindings: [], shunned: [] };
}

export function emptyState(seq = 0): State {
  return {
    seq,
    messages: 0,
    said: 0,

    queue: [],
    takenUpTo: seq,
    outbox: [],
    session: newSession({ heard: seq, said: seq, count: 0 }),
    ended: [],
    floodNotices: [],
    troubles: [],
    troubleCount: 0,
  };
}

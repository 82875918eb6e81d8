import * as z from "zod";
import { type Sender, senderSchema } from "../../chat/message.js";
import type { Entry, NewEntry, State } from "../machine.js";
import { type Notice, wordNotice } from "../notices.js";
import { storedFileSchema } from "../outbox/entries.js";
import { isSpeech } from "../outbox/replies.js";
import type { Refusal } from "../refusals/index.js";
import type { Moment, Situation } from "../step.js";
import { pieceSchema } from "./follow-up.js";

export const commandSchema = z.object({ name: z.string(), argument: z.string() });

/** For a prompt that is not the application's own: what began it, and in whose name it runs. */
export const causeSchema = z.object({
  by: z.array(senderSchema),
  schedule: z.string().optional(),
  background: z.boolean().optional(),
});

const contentSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("message"),
    sender: senderSchema,
    addressed: z.boolean(),
    album: z.string().optional(),
    piece: pieceSchema,
    /** For an edit that addresses the bot: the id of the message that it changed. */
    edits: z.string().optional(),
  }),
  z.object({ type: z.literal("command"), sender: senderSchema, command: commandSchema }),
  z.object({ type: z.literal("prompt"), cause: causeSchema.optional() }),
  z.object({
    type: z.literal("post"),
    text: z.string(),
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

export function enqueue(
  { queue }: State,
  { seq, at }: Entry,
  content: z.infer<typeof contentSchema> & { id: string },
): Pick<State, "queue"> {
  const request = { ...content, seq, at, messagesBefore: queue.messages };
  return { queue: { ...queue, requests: [...queue.requests, request] } };
}

export function dequeue({ queue }: State, seqs: readonly number[]): Pick<State, "queue"> {
  return { queue: { ...queue, requests: queue.requests.filter(({ seq }) => !seqs.includes(seq)) } };
}

/** Whether the chat has received all that came before, which the next request builds on. */
export const isSettled = (state: State): boolean =>
  state.phase === "idle" && !state.outbox.replies.some(isSpeech);

/** The first waiting request, once it may be taken. */
export const nextRequest = (state: State, { draining }: Situation): Request | undefined =>
  isSettled(state) && !draining ? state.queue.requests[0] : undefined;

/** Why requests left the queue without a turn. A command's reason is its name. */
export type HandledReason =
  "post" | "answer" | `${Refusal["reason"]}${"" | "-notice"}` | { command: string };

export const handled = (
  requests: readonly Request[],
  why: HandledReason,
  at: number,
): NewEntry => ({
  type: "handled",
  at,
  requests: requests.map(({ seq }) => seq),
  reason: typeof why === "string" ? why : why.command,
});

/** Takes a request off the queue, and answers it with a notice. */
export function answerRequest(
  request: Request,
  why: HandledReason,
  notice: Notice,
  { now: at, policy }: Moment,
): NewEntry[] {
  const text = wordNotice(notice, policy);
  return [
    handled([request], why, at),
    { type: "reply", at, source: "notice", text, key: `${request.id}#0` },
  ];
}

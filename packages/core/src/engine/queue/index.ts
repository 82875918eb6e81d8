// What has been recorded, and waits its turn. Any machine may record these at any time.

import * as z from "zod";
import { messageSchema, needsFormat2, senderSchema } from "../../chat/message.js";
import { entry, type Folds, type Formats, type Logs, line } from "../feature.js";
import type { State } from "../machine.js";
import { storedFileSchema } from "../outbox/entries.js";
import { postReplies } from "../outbox/replies.js";
import { record, type Situation, type Step, wait } from "../step.js";
import { isClose, pieceOf, pieceSchema } from "./follow-up.js";
import {
  causeSchema,
  dequeue,
  enqueue,
  handled,
  nextRequest,
  requestSchema,
  sendersOf,
} from "./requests.js";

export const entries = [
  entry("message", { message: messageSchema, wants: z.enum(["answer", "room_event", "context"]) }),
  entry("prompt", { id: z.string(), text: z.string(), cause: causeSchema.optional() }),
  entry("post", { id: z.string(), text: z.string(), files: z.array(storedFileSchema).optional() }),
  entry("transcribed", { message: z.number(), sender: senderSchema, text: z.string() }),
  entry("forgotten", {}),
  entry("handled", { requests: z.array(z.number()), reason: z.string() }),
];

export const formats: Formats = {
  message: ({ message }) => (needsFormat2(message) ? 2 : 1),
  prompt: ({ cause }) => (cause ? 2 : 1),
  post: ({ files }) => (files ? 2 : 1),
  transcribed: ({ sender }) => (sender.roles ? 2 : 1),
};

export const log: Logs = {
  message: ({ message: { id }, wants }) =>
    line("debug", `message recorded: wants=${wants}`, { id, wants }),
};

export const stateSchema = z.object({
  requests: z.array(requestSchema),
  /** How many `message` entries there are. */
  messages: z.number(),
  /** The `seq` of the last request that had a turn. */
  takenUpTo: z.number(),
  /** Each sender's last message to the bot, for as long as another may continue it. */
  recent: z.array(pieceSchema),
  /** Unknown until a message has come. */
  direct: z.boolean().optional(),
});

export const initial = (seq: number): State["queue"] => ({
  requests: [],
  messages: 0,
  takenUpTo: seq,
  recent: [],
});

export const fold: Folds = {
  message(state, entry) {
    const { id, sender, direct, album } = entry.message;
    const addressed = entry.wants === "answer";
    const piece = pieceOf(entry.message);
    const { queue } =
      entry.wants === "context"
        ? state
        : enqueue(state, entry, { type: "message", id, sender, addressed, album, piece });
    const others = queue.recent.filter((it) => it.sender !== sender.id && isClose(it, piece));
    const recent = addressed ? [...others, piece] : others;
    return { queue: { ...queue, messages: queue.messages + 1, direct, recent } };
  },
  prompt: (state, entry) =>
    enqueue(state, entry, { type: "prompt", id: entry.id, cause: entry.cause }),
  post: (state, entry) =>
    enqueue(state, entry, { type: "post", id: entry.id, text: entry.text, files: entry.files }),
  handled: (state, { requests }) => dequeue(state, requests),
  erased({ queue }, { person, before = 0 }) {
    const requests = queue.requests.filter(
      (it) => it.at >= before && sendersOf(it).every(({ id }) => id !== person),
    );
    return { queue: { ...queue, requests } };
  },
  trimmed: ({ queue }, { messages, direct }) => ({ queue: { ...queue, messages, direct } }),
};

/** A post needs no turn, but keeps its place among them. */
export function next(state: State, situation: Situation): Step {
  const { now: at, draining } = situation;
  // While draining, what waits is due at once for the next worker.
  if (draining && state.queue.requests.length > 0) return wait(at);
  const request = nextRequest(state, situation);
  if (request?.type !== "post") return wait();
  return record(handled([request], "post", at), ...postReplies(request.id, request, at));
}

import type * as z from "zod";
import { isSpeech } from "../outbox/entries.js";
import type { Situation, State } from "./needs.js";
import type { contentSchema, Request } from "./state.js";

export function enqueue(
  { queue }: Pick<State, "queue">,
  { seq, at }: { seq: number; at: number },
  content: z.infer<typeof contentSchema> & { id: string },
): Pick<State, "queue"> {
  const request = { ...content, seq, at, messagesBefore: queue.messages };
  return { queue: { ...queue, requests: [...queue.requests, request] } };
}

export function dequeue(
  { queue }: Pick<State, "queue">,
  seqs: readonly number[],
): Pick<State, "queue"> {
  return { queue: { ...queue, requests: queue.requests.filter(({ seq }) => !seqs.includes(seq)) } };
}

/** Whether the session is free and the chat has every earlier answer, so the next request may start. */
export const isSettled = (
  state: Pick<State, "phase" | "outbox" | "background" | "desk">,
): boolean =>
  state.phase === "idle" &&
  !state.outbox.replies.some(isSpeech) &&
  !state.background?.isStopped &&
  !state.desk;

/** The first waiting request, once it may be taken. */
export const nextRequest = (
  state: Pick<State, "phase" | "outbox" | "queue" | "background" | "desk">,
  { draining }: Pick<Situation, "draining">,
): Request | undefined => (isSettled(state) && !draining ? state.queue.requests[0] : undefined);

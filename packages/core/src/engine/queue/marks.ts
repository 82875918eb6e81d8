import * as z from "zod";
import type { State } from "../machine.js";
import type { Request } from "./requests.js";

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

// These count every reply so far as said, so they are taken only while the outbox holds no speech.

/** Just before a waiting request or, without one, after everything. */
export function markBefore(
  { seq, queue, outbox }: State,
  request: Pick<Request, "seq" | "messagesBefore"> | undefined,
): Mark {
  const messages = request?.messagesBefore ?? queue.messages;
  return { heard: request ? request.seq - 1 : seq, said: seq, count: messages + outbox.said };
}

export function markAfter({ seq, outbox }: State, request: Request): Mark {
  const messages = request.messagesBefore + (request.type === "message" && !request.edits ? 1 : 0);
  return { heard: request.seq, said: seq, count: messages + outbox.said };
}

export function laterMark(mark: Mark, other: Mark | undefined): Mark {
  return other && other.said > mark.said ? other : mark;
}

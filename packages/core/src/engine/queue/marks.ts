import type { Mark } from "../kernel/mark.js";
import type { State } from "./needs.js";
import type { Request } from "./state.js";

type Marked = Pick<State, "seq" | "queue" | "outbox">;

// A mark counts every reply so far as delivered, so take one only while no answer waits to be sent.

/** The point just before a waiting request or, without a request, the end of the conversation. */
export function markBefore(
  { seq, queue, outbox }: Marked,
  request: Pick<Request, "seq" | "messagesBefore"> | undefined,
): Mark {
  const messages = request?.messagesBefore ?? queue.messages;
  return { heard: request ? request.seq - 1 : seq, said: seq, count: messages + outbox.said };
}

export function markAfter({ seq, outbox }: Marked, request: Request): Mark {
  const messages = request.messagesBefore + (request.type === "message" && !request.edits ? 1 : 0);
  return { heard: request.seq, said: seq, count: messages + outbox.said };
}

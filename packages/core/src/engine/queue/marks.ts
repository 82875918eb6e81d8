import type { Mark } from "../kernel/mark.js";
import type { State } from "./needs.js";
import type { Request } from "./state.js";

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

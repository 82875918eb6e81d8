import type { Mark } from "./entries.js";
import type { Request, State } from "./state.js";

// These count every reply so far as said, so they are taken only while the outbox holds no speech.

/** Just before a waiting request or, without one, after everything. */
export function markBefore(state: State, request: Request | undefined): Mark {
  return {
    heard: request ? request.seq - 1 : state.seq,
    said: state.seq,
    count: (request?.messagesBefore ?? state.messages) + state.said,
  };
}

export function markAfter(state: State, request: Request): Mark {
  const messages = request.messagesBefore + (request.type === "message" ? 1 : 0);
  return { heard: request.seq, said: state.seq, count: messages + state.said };
}

export function laterMark(mark: Mark, other: Mark | undefined): Mark {
  return other && other.said > mark.said ? other : mark;
}

import type { Answer, Ask, EventOf } from "./messages.js";

/** Our requests to one process that wait for an answer. */
export interface Requests {
  ask: Ask;
  take(event: EventOf<"control_response">): void;
  /** Resolves every open request, and every later one, to nothing. */
  close(): void;
}

const ANSWER_TIMEOUT_MS = 30_000;

export function createRequests(send: (message: object) => void): Requests {
  const open = new Map<string, (answer?: Answer) => void>();
  let count = 0;
  let closed = false;
  return {
    ask: (request) =>
      new Promise((resolve) => {
        if (closed) return resolve(undefined);
        const id = `ask-${++count}`;
        const settle = (answer?: Answer): void => {
          open.delete(id);
          clearTimeout(timer);
          resolve(answer);
        };
        const timer = setTimeout(settle, ANSWER_TIMEOUT_MS);
        open.set(id, settle);
        send({ type: "control_request", request_id: id, request });
      }),
    take({ response: { request_id, error, response } }: EventOf<"control_response">): void {
      open.get(request_id)?.(error === undefined ? (response ?? {}) : undefined);
    },
    close(): void {
      closed = true;
      for (const settle of open.values()) settle();
    },
  };
}

import type { RunEnd } from "../../ports/runner.js";
import { MINUTE, SECOND } from "../../time.js";
import { openTurn } from "../turn/state.js";
import { passingFailureSchema, type RetryEntry } from "./entries.js";
import type { State } from "./needs.js";

const FIRST_BACKOFF = 5 * SECOND;
export const LONGEST_BACKOFF: number = 10 * MINUTE;

/**
 * The entry that makes the turn wait after a failed run, or nothing if the turn should end. A room
 * event ends, because nobody asked and its messages stay as context.
 */
export function deferTurn(
  state: Pick<State, "retries" | "turn" | "phase">,
  end: Extract<RunEnd, { outcome: "failed" }>,
  at: number,
): RetryEntry | undefined {
  const failure = passingFailureSchema.safeParse(end.failure).data;
  if (!failure || state.phase === "answered" || openTurn(state).kind === "room_event")
    return undefined;
  // A reset that lies in the past says nothing about when to try again.
  const notBefore = (end.resetsAt ?? 0) > at ? end.resetsAt : undefined;
  const resetsAt = failure === "rate-limit" ? notBefore : undefined;
  const earlierFailures = state.retries.outage?.failures ?? 0;
  const backoff = Math.min(FIRST_BACKOFF * 2 ** earlierFailures, LONGEST_BACKOFF);
  const retryAt = Math.max(Math.ceil(notBefore ?? at + backoff), at + FIRST_BACKOFF);
  return {
    type: "turn-deferred",
    at,
    failure,
    resetsAt,
    retryAt,
    isKept: end.sessionId !== undefined,
  };
}

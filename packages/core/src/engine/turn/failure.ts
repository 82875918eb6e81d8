import type { Failure } from "../../ports/run-outcome.js";
import type { TurnSettings } from "./settings.js";

interface Handling {
  /** Absent for a failure that the turn waits out. The `retries` feature has those notices. */
  notice?: keyof TurnSettings["notices"];
  /** A new CLI session may work where this one does not. */
  spoilsSession?: true;
  /** Sending the turn's messages again would fail again. */
  excludesMessages?: true;
}

export const FAILURES: Readonly<Record<Failure, Handling>> = {
  "session-missing": { notice: "failed", spoilsSession: true },
  "bad-request": { notice: "failed", spoilsSession: true },
  "too-long": { notice: "tooBig", spoilsSession: true, excludesMessages: true },
  refusal: { notice: "declined", excludesMessages: true },
  auth: { notice: "auth" },
  billing: { notice: "billing" },
  "rate-limit": {},
  overloaded: {},
  unavailable: {},
  "unknown-model": { notice: "unknownModel" },
  stalled: { notice: "stalled" },
  crashed: { notice: "failed" },
  "tool-missing": { notice: "failed" },
  other: { notice: "failed" },
};

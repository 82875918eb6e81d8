import type { NoticeName } from "../delivery/notices.js";
import type { Failure } from "../ports/runner.js";

interface Handling {
  notice: NoticeName;
  /** This CLI session can never work again. Every other failure leaves it bound. */
  spoilsSession?: true;
  /** Sending the turn's messages again would fail again. */
  shunsMessages?: true;
}

export const FAILURES: Readonly<Record<Failure, Handling>> = {
  "session-missing": { notice: "failed", spoilsSession: true },
  "bad-request": { notice: "failed", spoilsSession: true },
  "too-long": { notice: "tooBig", spoilsSession: true, shunsMessages: true },
  refusal: { notice: "declined", shunsMessages: true },
  auth: { notice: "auth" },
  billing: { notice: "billing" },
  "rate-limit": { notice: "limited" },
  overloaded: { notice: "overloaded" },
  "unknown-model": { notice: "unknownModel" },
  stalled: { notice: "stalled" },
  crashed: { notice: "failed" },
  "tool-missing": { notice: "failed" },
  other: { notice: "failed" },
};

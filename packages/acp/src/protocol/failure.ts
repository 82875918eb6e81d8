import { RequestError } from "@agentclientprotocol/sdk";
import { describeError, type Failure, type RunEnd } from "@turnkeeper/core/adapter";

/** An error that knows how its run has failed. */
export class RunFault extends Error {
  readonly failure: Failure;
  /** What the log may say. It differs from the message where that may quote the talk. */
  readonly summary: string;

  constructor(failure: Failure, message: string, summary: string = message) {
    super(message);
    this.failure = failure;
    this.summary = summary;
  }
}

const AUTH_REQUIRED = -32000;

/**
 * The protocol has a code only for a missing login. Some agents give the HTTP status of their model's
 * API as the code, and others only its words. The first row that matches counts.
 */
const SIGNS: readonly [Failure, codes: number[], words: RegExp][] = [
  ["auth", [AUTH_REQUIRED, 401, 403], /api[ _-]?key|unauthori[sz]ed|authenticat|AuthError/i],
  ["billing", [402], /credit balance|insufficient[ _](credit|funds|quota)/i],
  ["rate-limit", [429], /rate[ _-]?limit|too many requests/i],
  [
    "overloaded",
    [502, 503, 504, 529],
    /overloaded|fetch failed|ECONN|ENOTFOUND|unable to connect/i,
  ],
  ["too-long", [413], /too long|context (length|window)|ContextOverflow/i],
  ["unknown-model", [404], /model.*not[ _]found/i],
  ["bad-request", [400], /APIError/],
];

const wordsOf = ({ message, data }: RequestError): string =>
  data === undefined ? message : `${message} ${JSON.stringify(data)}`;

/**
 * Turns any error into a `RunFault`. `otherwise` is used if the error does not show what kind of
 * failure it is.
 */
export function toFault(error: unknown, otherwise: Failure): RunFault {
  if (error instanceof RunFault) return error;
  if (!(error instanceof RequestError)) return new RunFault(otherwise, describeError(error));
  const words = wordsOf(error);
  const row = SIGNS.find(([, codes, signs]) => codes.includes(error.code) || signs.test(words));
  return new RunFault(row?.[0] ?? otherwise, words, `The agent answered with error ${error.code}.`);
}

export const failed = ({ failure, message, summary }: RunFault): RunEnd => ({
  type: "end",
  outcome: "failed",
  failure,
  detail: message,
  summary,
});

import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError } from "@slack/web-api";
import { neverConnected, type SendFailure } from "@turnkeeper/channel-kit";
import { describeError, Fault, isPermanent } from "@turnkeeper/core/adapter";

/** A failed request. It is permanent if Slack accepted the token and refused the request. */
export class ApiError extends Fault {
  /** Slack's own word for the error, such as `channel_not_found`. */
  readonly code: string | undefined;
  /** The request left, and no answer came. */
  readonly isLost: boolean;

  constructor(
    kind: Fault["kind"],
    message: string,
    { code, waitMs, isLost = false }: { code?: string; waitMs?: number; isLost?: boolean } = {},
  ) {
    super(kind, message, { waitMs });
    this.code = code;
    this.isLost = isLost;
  }
}

/** Slack reports these faults of its own with HTTP 200. */
const PASSING_CODES = [
  "fatal_error",
  "internal_error",
  "rate_limited",
  "ratelimited",
  "request_timeout",
  "service_unavailable",
  "team_added_to_org",
];

const BAD_TOKEN = "The token is wrong or revoked. Copy it again from the app's settings.";
const TOKEN_REMEDIES: Readonly<Record<string, string>> = {
  invalid_auth: BAD_TOKEN,
  not_authed: BAD_TOKEN,
  token_revoked: BAD_TOKEN,
  token_expired: BAD_TOKEN,
  account_inactive: "The token's app was removed from the workspace. Install it again.",
};
const INVITE = "Invite the bot to the channel with /invite.";
const REMEDIES: Readonly<Record<string, string>> = {
  ...TOKEN_REMEDIES,
  not_in_channel: INVITE,
  channel_not_found: `Check the id. ${INVITE}`,
  user_not_found: "Check the member id.",
};

function fromRefusal(method: string, { data }: WebAPIPlatformError): ApiError {
  // If the answer is not JSON, as from a proxy, the client gives the whole body as the error.
  if (!/^\w+$/.test(data.error))
    return new ApiError("passing", `The answer to ${method} was not Slack's.`, { isLost: true });
  const { error: code } = data;
  const remedy =
    code === "missing_scope" && "needed" in data
      ? `Add the scope ${data.needed} to the app, and install it again.`
      : (REMEDIES[code] ?? "");
  const message = `Slack answered ${method} with ${code}. ${remedy}`.trim();
  // A bad token counts as passing, so that replies and missed messages wait for the new token.
  const isPassing = PASSING_CODES.includes(code) || code in TOKEN_REMEDIES;
  return new ApiError(isPassing ? "passing" : "permanent", message, { code });
}

export function fromStatus(what: string, status: number): ApiError {
  const isPassing = status === 408 || status === 429 || status >= 500;
  const message = `Slack answered ${what} with HTTP ${status}.`;
  return new ApiError(isPassing ? "passing" : "permanent", message);
}

export function toApiError(method: string, error: unknown, secrets: readonly string[]): ApiError {
  if (error instanceof WebAPIPlatformError) return fromRefusal(method, error);
  if (error instanceof WebAPIHTTPError) return fromStatus(method, error.statusCode);
  if (error instanceof WebAPIRateLimitedError) {
    const waitMs = error.retryAfter * 1000;
    return new ApiError("passing", `Slack's rate limit holds back ${method}.`, { waitMs });
  }
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  const message = `${method} got no answer from Slack: ${describeError(cause, secrets)}`;
  return new ApiError("passing", message, { isLost: !neverConnected(error) });
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ApiError && codes.includes(error.code ?? "");

export const isBadToken = (error: unknown): error is ApiError =>
  hasCode(error, ...Object.keys(TOKEN_REMEDIES));

/** Resolves to `undefined` if Slack refuses the request, since asking again would not help. */
export const unlessRefused = <T>(request: Promise<T>): Promise<T | undefined> =>
  request.catch((error: unknown) => {
    if (isPermanent(error)) return undefined;
    throw error;
  });

/** A server error is `later`, although the post may have been made: every retry looks for it first. */
export function sendFailure(error: unknown): SendFailure {
  const reason = describeError(error);
  if (!(error instanceof ApiError)) return { outcome: "later", reason };
  if (isPermanent(error)) return { outcome: "refused", reason };
  const { isLost, waitMs }: ApiError = error;
  return isLost ? { outcome: "unknown", reason } : { outcome: "later", reason, waitMs };
}

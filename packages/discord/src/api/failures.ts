import { neverConnected, type SendFailure } from "@turnkeeper/channel-kit";
import { Fault } from "@turnkeeper/core/adapter";
import { DiscordAPIError, HTTPError, RateLimitError } from "discord.js";
import * as z from "zod";

/** Words an error with no token in it. */
export type Describe = (error: unknown) => string;

/** A request that failed, with what that means for trying again. Its message holds no token. */
export class ApiError extends Fault {
  readonly failure: SendFailure;
  readonly status: number | undefined;
  /** Discord's JSON error code. */
  readonly code: number | undefined;

  constructor(failure: SendFailure, status?: number, code?: number) {
    super(failure.outcome === "refused" ? "permanent" : "passing", failure.reason, {
      waitMs: failure.outcome === "later" ? failure.waitMs : undefined,
    });
    this.failure = failure;
    this.status = status;
    this.code = code;
  }
}

export const hasCode = (error: unknown, ...codes: number[]): boolean =>
  error instanceof ApiError && error.code !== undefined && codes.includes(error.code);

export const isBadToken = (error: unknown): boolean =>
  error instanceof ApiError && error.status === 401;

/** Discord accepts the token and refuses the request: its subject is gone, or closed to the bot. */
export const isDenied = (error: unknown): boolean =>
  error instanceof ApiError && error.failure.outcome === "refused" && !isBadToken(error);

/** Resolves to nothing where the request is denied. */
export const unlessDenied = <T>(request: Promise<T>): Promise<T | undefined> =>
  request.catch((error: unknown) => {
    if (!isDenied(error)) throw error;
    return undefined;
  });

export const BAD_TOKEN =
  "Discord refused the bot token. Reset it under Bot in the developer portal, and use the new one.";

const REMEDIES: Record<number, string> = {
  10003: "Check the id.",
  40005: "The file is larger than this server takes.",
  40067: "A post in this forum needs a tag. Turn that requirement off in the forum's settings.",
  50001: "Invite the bot to that server, and let it view the channel.",
  50007: "The person must share a server with the bot and accept direct messages from it.",
  50013: "Give the bot Send Messages, Send Messages in Threads and Attach Files there.",
  50033: "The id is neither a channel's nor a person's, and the bot is in no server that has it.",
};

const errorSchema = z
  .object({ code: z.number().optional(), message: z.string().optional() })
  .catch({});

/** Discord's code for opening direct chats too fast, which is a rate limit under another status. */
const DIRECT_CHATS_TOO_FAST = 40003;

function fromResponse(error: DiscordAPIError | HTTPError, describe: Describe): ApiError {
  const { status } = error;
  const { code, message } = errorSchema.parse("rawError" in error ? error.rawError : error);
  // Discord words its general errors as "404: Not Found", and the status should show only once.
  const words = message?.replace(new RegExp(`^${status}\\b\\W*`), "");
  const answer = `Discord answered ${status}${words ? ` (${describe(words)})` : ""}.`;
  const reason = status === 401 ? BAD_TOKEN : `${answer} ${REMEDIES[code ?? 0] ?? ""}`.trim();
  // After a 401, a reply waits for the operator's new token.
  const isPassing = status >= 500 || [401, 408].includes(status) || code === DIRECT_CHATS_TOO_FAST;
  return new ApiError({ outcome: isPassing ? "later" : "refused", reason }, status, code);
}

/** Translates whatever discord.js's REST, or the HTTP client under it, rejects with. */
export function toApiError(error: unknown, describe: Describe): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof DiscordAPIError || error instanceof HTTPError) {
    return fromResponse(error, describe);
  }
  if (error instanceof RateLimitError) {
    const waitMs = error.retryAfter > 0 ? Math.ceil(error.retryAfter) : 1000;
    const reason = "Discord's rate limit for this request is used up.";
    return new ApiError({ outcome: "later", reason, waitMs }, 429);
  }
  const cause = describe(error instanceof AggregateError ? error.errors[0] : error);
  return new ApiError(
    neverConnected(error)
      ? { outcome: "later", reason: `Could not connect to Discord (${cause}).` }
      : { outcome: "unknown", reason: `Discord did not answer (${cause}).` },
  );
}

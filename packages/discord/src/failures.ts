import type { SendOutcome } from "@turnkeeper/core/adapter";
import { DiscordAPIError, HTTPError, RateLimitError } from "discord.js";
import * as z from "zod";

export type Failure = Exclude<SendOutcome, { outcome: "sent" }>;

/** Words an error with no token in it. */
export type Describe = (error: unknown) => string;

/** A request that failed, with what that means for trying again. Its message holds no token. */
export class ApiError extends Error {
  readonly failure: Failure;
  readonly status: number | undefined;
  /** Discord's JSON error code. */
  readonly code: number | undefined;

  constructor(failure: Failure, status?: number, code?: number) {
    super(failure.reason);
    this.failure = failure;
    this.status = status;
    this.code = code;
  }
}

export const hasCode = (error: unknown, ...codes: number[]): boolean =>
  error instanceof ApiError && error.code !== undefined && codes.includes(error.code);

export const isBadToken = (error: unknown): boolean =>
  error instanceof ApiError && error.status === 401;

/** Discord knows the bot and says no: the thing is gone, or closed to it. */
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
  50001: "Invite the bot to that server, and let it view the channel.",
  50007: "The person must share a server with the bot and accept direct messages from it.",
  50013: "Give the bot Send Messages, Send Messages in Threads and Attach Files there.",
  50033: "The id is neither a channel's nor a person's, and the bot is in no server that has it.",
};

const NOT_CONNECTED = /CONNECT_TIMEOUT|CERT|UNABLE_TO_VERIFY|PRX_TLS/;
/** How undici tells that a proxy would not open a tunnel. */
const NO_TUNNEL = /^Proxy response \(\d+\)/;

/** Whether the request certainly never set out for Discord. */
function neverLeft(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(neverLeft);
  if (!(error instanceof Error)) return false;
  const { syscall, code = "", message, cause } = error as NodeJS.ErrnoException;
  const connecting = syscall === "connect" || syscall === "getaddrinfo";
  return connecting || NOT_CONNECTED.test(code) || NO_TUNNEL.test(message) || neverLeft(cause);
}

/** For a request that got no whole answer. */
export function networkError(error: unknown, describe: Describe): ApiError {
  const cause = describe(error instanceof AggregateError ? error.errors[0] : error);
  return new ApiError(
    neverLeft(error)
      ? { outcome: "later", reason: `Could not connect to Discord (${cause}).` }
      : { outcome: "unknown", reason: `Discord did not answer (${cause}).` },
  );
}

const errorSchema = z
  .object({ code: z.number().optional(), message: z.string().optional() })
  .catch({});

function refusal(error: DiscordAPIError | HTTPError, describe: Describe): ApiError {
  const { status } = error;
  const { code, message } = errorSchema.parse("rawError" in error ? error.rawError : error);
  // Discord words its general errors as "404: Not Found".
  const why = message ? ` (${describe(message.replace(`${status}: `, ""))})` : "";
  const said = `Discord answered ${status}${why}. ${REMEDIES[code ?? 0] ?? ""}`.trim();
  // 40003, opening direct chats too fast, is a rate limit under another status.
  // After a 401 the answer waits for the operator's new token.
  const passing = status >= 500 || status === 408 || status === 401 || code === 40003;
  const reason = status === 401 ? BAD_TOKEN : said;
  return new ApiError({ outcome: passing ? "later" : "refused", reason }, status, code);
}

/** For whatever discord.js's REST rejects with. */
export function restError(error: unknown, describe: Describe): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof DiscordAPIError || error instanceof HTTPError) {
    return refusal(error, describe);
  }
  if (error instanceof RateLimitError) {
    const waitMs = error.retryAfter > 0 ? Math.ceil(error.retryAfter) : 1000;
    const reason = "Discord's rate limit for this request is used up.";
    return new ApiError({ outcome: "later", reason, waitMs }, 429);
  }
  // What went wrong on the network is an ApiError by now, so Discord has not accepted this one.
  return new ApiError({
    outcome: "later",
    reason: `The request did not reach Discord (${describe(error)}).`,
  });
}

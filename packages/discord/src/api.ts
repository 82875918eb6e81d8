import type { SendOutcome } from "@turnkeeper/core/adapter";
import { describeError } from "@turnkeeper/core/adapter";
import { type Client, DefaultUserAgent, type ResponseLike } from "discord.js";
import * as z from "zod";

export type Failure = Exclude<SendOutcome, { outcome: "sent" }>;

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

export const BAD_TOKEN =
  "Discord refused the bot token. Reset it under Bot in the developer portal, and use the new one.";

const REMEDIES: Record<number, string> = {
  10003: "Check the id.",
  50001: "Invite the bot to that server, and let it view the channel.",
  50007: "The person must share a server with the bot and accept direct messages from it.",
  50013: "Give the bot Send Messages and Send Messages in Threads there.",
  50033: "The id is neither a channel's nor a person's.",
};

const errorSchema = z
  .object({
    code: z.number().optional(),
    message: z.string().optional(),
    retry_after: z.number().optional(),
  })
  .catch({});

interface Extras {
  body?: unknown;
  signal?: AbortSignal | undefined;
}

/**
 * Discord's REST API through the client's own transport, proxy and address, but past its queue:
 * that retries, sleeps through rate limits, and forgets the token when the client is destroyed.
 */
export interface Api {
  /** Makes at most one request, such as `GET /users/@me`, and rejects only with an ApiError. */
  call<T>(request: string, schema: z.ZodType<T>, extras?: Extras): Promise<T>;
  /** Fetches a file, with no credentials. */
  open(url: string, signal: AbortSignal): Promise<ResponseLike>;
  describe(error: unknown): string;
}

export const ignoredBody = z.unknown();

/** Whether the request certainly never left this machine. */
function neverLeft(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(neverLeft);
  if (!(error instanceof Error)) return false;
  const { syscall, code = "" } = error as NodeJS.ErrnoException;
  const connecting = syscall === "connect" || syscall === "getaddrinfo";
  return connecting || /CONNECT_TIMEOUT|CERT|UNABLE_TO_VERIFY/.test(code) || neverLeft(error.cause);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function refusal(
  { status, headers }: ResponseLike,
  body: unknown,
  hide: Api["describe"],
): ApiError {
  const { code, message = "no reason given", retry_after } = errorSchema.parse(body);
  const said = `Discord answered ${status} (${hide(message)}). ${REMEDIES[code ?? 0] ?? ""}`.trim();
  const reason = status === 401 ? BAD_TOKEN : said;
  if (status === 429) {
    const seconds = retry_after ?? (Number(headers.get("retry-after")) || 1);
    return new ApiError({ outcome: "later", reason, waitMs: Math.ceil(seconds * 1000) }, status);
  }
  // 40003, opening direct chats too fast, is a rate limit under another status.
  // After a 401 the answer waits for the operator's new token.
  const passing = status >= 500 || status === 408 || status === 401 || code === 40003;
  return new ApiError({ outcome: passing ? "later" : "refused", reason }, status, code);
}

export function createApi(client: Client, given: string | undefined): Api {
  const emptyUntil = new Map<string, number>();
  let token = given;
  // The user's client forgets its token when it is destroyed, and turns may still be ending.
  const currentToken = (): string | undefined => {
    token = given ?? client.token ?? token;
    return token;
  };
  const describe = (error: unknown): string => describeError(error, [currentToken()]);

  /** Discord bans an address that earns too many 429s, so an empty bucket is not tried. */
  function checkBucket(request: string): void {
    const now = Date.now();
    for (const [other, until] of emptyUntil) if (until <= now) emptyUntil.delete(other);
    const until = emptyUntil.get(request);
    if (until === undefined) return;
    const reason = "Discord's rate limit for this request is used up.";
    throw new ApiError({ outcome: "later", reason, waitMs: until - now });
  }

  async function exchange(
    request: string,
    { body, signal }: Extras,
  ): Promise<{ response: ResponseLike; text: string }> {
    const [method, path] = request.split(" ");
    const { agent, options } = client.rest;
    const cancel = new AbortController();
    const abort = (): void => cancel.abort();
    const timer = setTimeout(abort, options.timeout);
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      const response = await options.makeRequest(`${options.api}/v${options.version}${path}`, {
        method,
        headers: {
          ...options.headers,
          "User-Agent": `${DefaultUserAgent} ${options.userAgentAppendix}`,
          Authorization: `Bot ${token}`,
          ...(body !== undefined && { "Content-Type": "application/json" }),
        },
        body: body === undefined ? null : JSON.stringify(body),
        dispatcher: agent ?? undefined,
        signal: cancel.signal,
      });
      return { response, text: await response.text() };
    } catch (error) {
      const cause = describe(error instanceof AggregateError ? error.errors[0] : error);
      throw new ApiError(
        neverLeft(error)
          ? { outcome: "later", reason: `Could not connect to Discord (${cause}).` }
          : { outcome: "unknown", reason: `Discord did not answer (${cause}).` },
      );
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  return {
    async call<T>(request: string, schema: z.ZodType<T>, extras: Extras = {}): Promise<T> {
      if (currentToken() === undefined) {
        throw new ApiError({ outcome: "later", reason: "The Discord client has not logged in." });
      }
      checkBucket(request);
      const { response, text } = await exchange(request, extras);
      if (!response.ok) throw refusal(response, parseJson(text), describe);
      if (response.headers.get("x-ratelimit-remaining") === "0") {
        const seconds = Number(response.headers.get("x-ratelimit-reset-after")) || 0;
        emptyUntil.set(request, Date.now() + Math.ceil(seconds * 1000));
      }
      const result = schema.safeParse(parseJson(text));
      if (result.success) return result.data;
      const field = result.error.issues[0]?.path.join(".") || "its start";
      throw new ApiError({
        outcome: "unknown",
        reason: `Discord's answer is malformed at ${field}.`,
      });
    },
    open: (url, signal) =>
      client.rest.options.makeRequest(url, {
        method: "GET",
        dispatcher: client.rest.agent ?? undefined,
        signal,
      }),
    describe,
  };
}

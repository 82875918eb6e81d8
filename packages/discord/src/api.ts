import { describeError } from "@turnkeeper/core/adapter";
import { untilAny } from "@turnkeeper/waiting";
import {
  type Client,
  type RawFile,
  REST,
  type RESTOptions,
  type RequestMethod,
  type ResponseLike,
  type RouteLike,
} from "discord.js";
import * as z from "zod";
import { ApiError, type Describe, networkError, restError } from "./failures.js";

/** discord.js's 15 seconds would cut off a large file on a slow line, at every attempt. */
const UPLOAD_TIMEOUT_MS = 100_000;

interface Extras {
  body?: unknown;
  files?: RawFile[] | undefined;
  signal?: AbortSignal | undefined;
}

export interface Api {
  /** Makes at most one request, such as `GET /users/@me`, and rejects only with an ApiError. */
  call<T>(request: string, schema: z.ZodType<T>, extras?: Extras): Promise<T>;
  /** Fetches a file, with no credentials. */
  open(url: string, signal: AbortSignal): Promise<ResponseLike>;
  describe: Describe;
}

export const ignoredBody = z.unknown();

/**
 * A second REST with the client's options. The client's own retries, sleeps through rate limits and
 * forgets its token when it is destroyed, and its settings are the user's.
 */
function singleAttemptRest(options: RESTOptions, describe: Describe): REST {
  // Reads the whole answer, so that the timeout covers it and every network error passes here.
  const makeRequest: RESTOptions["makeRequest"] = async (url, init) => {
    try {
      const response = await options.makeRequest(url, init);
      const { status, statusText, headers } = response;
      const body = (await response.text()) || null;
      return new Response(body, { status, statusText, headers: [...headers] }) as ResponseLike;
    } catch (error) {
      throw networkError(error, describe);
    }
  };
  return new REST({
    ...options,
    makeRequest,
    authPrefix: "Bot",
    retries: 0,
    rejectOnRateLimit: () => true,
    offset: 0,
    // Its own count would reject requests that Discord may well take, such as a command's response.
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
  });
}

export function createApi(client: Client, given: string | undefined): Api {
  let token = given;
  // The user's client forgets its token when it is destroyed, and turns may still be ending.
  const currentToken = (): string | undefined => {
    token = given ?? client.token ?? token;
    return token;
  };
  const describe = (error: unknown): string => describeError(error, [currentToken()]);
  const { options } = client.rest;
  const general = singleAttemptRest(options, describe);
  const timeout = Math.max(options.timeout, UPLOAD_TIMEOUT_MS);
  const uploads = singleAttemptRest({ ...options, timeout }, describe);

  async function attempt(
    request: string,
    { body, files }: Extras,
    signal: AbortSignal,
  ): Promise<unknown> {
    const rest = files ? uploads : general;
    const [method, route, query] = request.split(/[ ?]/) as [RequestMethod, RouteLike, string?];
    const current = currentToken();
    if (current === undefined) {
      throw new ApiError({ outcome: "later", reason: "The Discord client has not logged in." });
    }
    signal.throwIfAborted();
    if (client.rest.agent) rest.setAgent(client.rest.agent);
    // REST drops its token after a 401.
    const response = await rest.setToken(current).queueRequest({
      method,
      fullRoute: route,
      query: new URLSearchParams(query),
      body,
      files,
      signal,
    });
    if (response.ok) return response.json().catch(() => undefined);
    const reason = `Discord answered ${response.status}. Check the address of the API.`;
    throw new ApiError({ outcome: "refused", reason }, response.status);
  }

  return {
    async call<T>(request: string, schema: z.ZodType<T>, extras: Extras = {}): Promise<T> {
      // REST never takes its listener off a signal, so each request gets one of its own.
      const answer = await untilAny(extras.signal ? [extras.signal] : [], (signal) =>
        attempt(request, extras, signal),
      ).catch((error: unknown) => {
        throw restError(error, describe);
      });
      const result = schema.safeParse(answer);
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

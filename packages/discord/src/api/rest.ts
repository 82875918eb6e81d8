import { describeError, redact } from "@turnkeeper/core/adapter";
import { untilAny } from "@turnkeeper/waiting";
import {
  type Client,
  type RawFile,
  REST,
  type RequestMethod,
  type ResponseLike,
  type RouteLike,
} from "discord.js";
import * as z from "zod";
import { ApiError, type Describe, toApiError } from "./failures.js";

/** discord.js's 15 seconds would cut off a large file on a slow line, at every attempt. */
const UPLOAD_TIMEOUT_MS = 100_000;

interface RequestOptions {
  body?: unknown;
  files?: RawFile[] | undefined;
  signal?: AbortSignal | undefined;
}

export interface Api {
  /** Makes at most one request, such as `GET /users/@me`, and rejects only with an ApiError. */
  call<T>(request: string, schema: z.ZodType<T>, options?: RequestOptions): Promise<T>;
  /** Fetches a file, with no credentials. */
  fetchFile(url: string, signal: AbortSignal): Promise<ResponseLike>;
  describe: Describe;
  redact(text: string): string;
}

export const ignoredBody = z.unknown();

type MakeRequest = REST["options"]["makeRequest"];

/**
 * Encodes an upload's form, which discord.js leaves to the process's global dispatcher. That may
 * belong to a later undici, such as the one of Slack's libraries, which cannot encode this form.
 */
async function withEncodedForm(init: Parameters<MakeRequest>[1]): Promise<typeof init> {
  if (!(init.body instanceof FormData)) return init;
  const form = new Response(init.body);
  const headers = { ...init.headers, ...Object.fromEntries(form.headers) };
  return { ...init, headers, body: new Uint8Array(await form.arrayBuffer()) } as typeof init;
}

/**
 * Requests go through a second REST, with the client's options. The client's own REST retries and
 * sleeps through rate limits, whereas Turnkeeper records each attempt and does its own waiting.
 */
export function createApi(client: Client, givenToken: string | undefined): Api {
  const { options } = client.rest;
  const uploadTimeout = Math.max(options.timeout, UPLOAD_TIMEOUT_MS);
  const rest = new REST({
    ...options,
    makeRequest: async (url, init) => options.makeRequest(url, await withEncodedForm(init)),
    authPrefix: "Bot",
    timeout: uploadTimeout,
    retries: 0,
    rejectOnRateLimit: () => true,
    offset: 0,
    // REST would count responses to interactions too, which Discord exempts from the global limit.
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
  });
  let lastToken = givenToken;

  /** The user's client forgets its token when it is destroyed, and turns may still be ending. */
  function currentToken(): string | undefined {
    lastToken = givenToken ?? client.token ?? lastToken;
    return lastToken;
  }

  const describe = (error: unknown): string => describeError(error, [currentToken()]);

  async function attempt(
    request: string,
    { body, files, signal }: RequestOptions,
  ): Promise<unknown> {
    const [method, fullRoute, query] = request.split(/[ ?]/) as [RequestMethod, RouteLike, string?];
    const token = currentToken();
    if (token === undefined) {
      throw new ApiError({ outcome: "later", reason: "The Discord client has not logged in." });
    }
    if (signal?.aborted) {
      throw new ApiError({ outcome: "later", reason: "The request was aborted before it left." });
    }
    if (client.rest.agent) rest.setAgent(client.rest.agent);
    // REST drops its token after a 401, so each request sets it again.
    rest.setToken(token);
    const data = { method, fullRoute, query: new URLSearchParams(query), body, files, signal };
    const response = await rest.queueRequest(data);
    if (response.ok) return response.json().catch(() => undefined);
    const reason = `Discord answered ${response.status}. Check the address of the API.`;
    throw new ApiError({ outcome: "refused", reason }, response.status);
  }

  return {
    async call<T>(request: string, schema: z.ZodType<T>, given: RequestOptions = {}): Promise<T> {
      // REST's own timeout ends with the response's headers. A signal covers the body too.
      const timeout = AbortSignal.timeout(given.files ? uploadTimeout : options.timeout);
      const answer = await untilAny(given.signal ? [timeout, given.signal] : [timeout], (signal) =>
        attempt(request, { ...given, signal }),
      ).catch((error: unknown) => {
        throw toApiError(error, describe);
      });
      const result = schema.safeParse(answer);
      if (result.success) return result.data;
      const field = result.error.issues[0]?.path.join(".") || "its start";
      const reason = `Discord's answer is malformed at ${field}.`;
      throw new ApiError({ outcome: "unknown", reason });
    },
    fetchFile: (url, signal) =>
      options.makeRequest(url, {
        method: "GET",
        dispatcher: client.rest.agent ?? undefined,
        signal,
      }),
    describe,
    redact: (text) => redact(text, [currentToken()]),
  };
}

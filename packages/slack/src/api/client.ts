import type { SocketModeClient } from "@slack/socket-mode";
import { type Logger, LogLevel, WebClient, type WebClientOptions } from "@slack/web-api";
import { describeError, redact } from "@turnkeeper/core/adapter";
import { untilAny } from "@turnkeeper/waiting";
import type { Dispatcher, RequestInit, Response } from "undici";
import type * as z from "zod";
import type { Settings } from "../options.js";
import { toApiError } from "./failures.js";

const REQUEST_MS = 30_000;

const loadTransport = (): Promise<typeof import("./transport.js")> => import("./transport.js");

const ignore = (): void => {};
/** The libraries would print to the console. Each of their failures also reaches us as an error. */
const SILENT: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

export interface Api {
  /** Makes one attempt at a method of the Web API, and rejects with an `ApiError`. */
  call<T>(method: string, args: object, answer: z.ZodType<T>, signal?: AbortSignal): Promise<T>;
  /** As `call`, with the app-level token, and without reading the answer. */
  callAsApp(method: string, signal?: AbortSignal): Promise<void>;
  /** Requests a file's address, with the bot's token. */
  fetchFile(url: string, init: RequestInit, signal?: AbortSignal): Promise<Response>;
  /** Whether an address is Slack's, so that the token may go there. */
  isSlacks(url: string): boolean;
  /** A client for one connection, which does not reconnect by itself. */
  createSocket(): Promise<SocketModeClient>;
  redact(text: string): string;
  describe(error: unknown): string;
}

export function createApi({ token, appToken, apiRoot, dispatcher }: Settings): Api {
  const secrets = [token, appToken];
  const route = dispatcher && { dispatcher: dispatcher as Dispatcher };

  /** undici fails on a signal whose limit of listeners was lifted, so it gets a copy. */
  async function send(
    url: string | URL,
    init: RequestInit,
    signal?: AbortSignal,
  ): Promise<Response> {
    const { fetch } = await loadTransport();
    return fetch(url, { ...init, ...route, signal: AbortSignal.any(signal ? [signal] : []) });
  }

  /** By default the client repeats a post whose answer was lost, and sleeps through rate limits. */
  const oneAttempt = (signal: AbortSignal): WebClientOptions => ({
    slackApiUrl: apiRoot,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    fetch: (url, init) => send(url, init as RequestInit, signal),
  });

  async function request(
    bearer: string,
    method: string,
    args: object,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const signals = [AbortSignal.timeout(REQUEST_MS), ...(signal ? [signal] : [])];
    try {
      // A call takes no signal, so each gets a client of its own.
      return await untilAny(signals, (either) =>
        new WebClient(bearer, { ...oneAttempt(either), logger: SILENT }).apiCall(method, {
          ...args,
        }),
      );
    } catch (error) {
      throw toApiError(method, error, secrets);
    }
  }

  return {
    call: async (method, args, answer, signal) =>
      answer.parse(await request(token, method, args, signal)),
    callAsApp: async (method, signal) => void (await request(appToken, method, {}, signal)),
    fetchFile: (url, init, signal) =>
      send(url, { ...init, headers: { authorization: `Bearer ${token}` } }, signal).catch(
        (error: unknown) => Promise.reject(toApiError("A file's transfer", error, secrets)),
      ),
    isSlacks(url: string): boolean {
      if (!URL.canParse(url)) return false;
      const { origin, hostname, protocol } = new URL(url);
      const root = new URL(apiRoot);
      return (
        origin === root.origin || (protocol === "https:" && hostname.endsWith(`.${root.host}`))
      );
    },
    async createSocket(): Promise<SocketModeClient> {
      const { SocketModeClient } = await loadTransport();
      return new SocketModeClient({
        appToken,
        logger: SILENT,
        autoReconnectEnabled: false,
        clientOptions: oneAttempt(AbortSignal.timeout(REQUEST_MS)),
        ...route,
      });
    },
    redact: (text) => redact(text, secrets),
    describe: (error) => describeError(error, secrets),
  };
}

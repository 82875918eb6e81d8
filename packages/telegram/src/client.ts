import http from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { describeError } from "@turnkeeper/core/adapter";
import type { Api, Bot, RawApi } from "grammy";
// @ts-expect-error Its types are a package of their own, which would change those of grammY.
import nodeFetch from "node-fetch";
import * as z from "zod";
import { parseJson, readAtMost } from "./body.js";
import { type Settings, webhookOf } from "./options.js";
import { encodeForm, type Upload } from "./upload.js";
import { watchRequest } from "./watch-request.js";

export interface Failure {
  ok: false;
  /** Telegram's error code; or, with no answer, whether the request may have arrived. */
  code: number | "unsent" | "unanswered";
  reason: string;
  waitMs?: number | undefined;
  migratedTo?: string | undefined;
}

export type Answer<Result> = { ok: true; result: Result } | Failure;

/** Whether a later try can succeed. A revoked token counts: the call can wait for the new one. */
export const isPassing = ({ code }: Failure): boolean =>
  typeof code === "string" || code >= 500 || [401, 408, 429].includes(code);

export interface CallOptions {
  signal?: AbortSignal | undefined;
  timeoutSeconds?: number;
  upload?: Upload | undefined;
}

/** The Bot API, one attempt at a time. Nothing that it returns holds the token. */
export interface Client {
  call<Result>(
    method: keyof RawApi,
    payload: object,
    result: z.ZodType<Result>,
    options?: CallOptions,
  ): Promise<Answer<Result>>;
  /** The result is `undefined` for a file larger than `maxBytes`. */
  file(
    path: string,
    maxBytes: number,
    signal?: AbortSignal,
  ): Promise<Answer<Uint8Array | undefined>>;
  describe(error: unknown): string;
}

/** What the `fetch` of Node, of undici and of node-fetch have in common. */
type Fetch = (
  url: string | URL,
  init?: { headers?: object; body?: unknown },
) => Promise<{ status: number; body: unknown }>;

export const anything = z.unknown();

const FILE_SECONDS = 120;
const MAX_ERROR_BYTES = 64 * 1024;
/** The idle time is well below that after which servers and routers forget a connection. */
const POOL = { keepAlive: true, timeout: 10_000 };
const NEVER_OPENED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;

/** Both an answer's JSON and grammY's error have these fields. */
const refusalSchema = z.object({
  error_code: z.int(),
  description: z.string().default(""),
  parameters: z
    .object({ retry_after: z.number().optional(), migrate_to_chat_id: z.number().optional() })
    .optional(),
});

/** Two immediates have a poll for I/O between them, which drops a connection that was closed. */
const pollSockets = (): Promise<void> =>
  new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

/** A `fetch` wraps what went wrong in an error that says only "fetch failed". */
const causeOf = (error: unknown): unknown => Object(error).cause ?? error;

export function createClient(bot: Pick<Bot, "token" | "api">, settings: Settings): Client {
  const { token } = bot;
  const config = bot.api.options ?? {};
  // The bot's own class, so that a program that uses `grammy/web` loads no second grammY.
  const BotApi = bot.api.constructor as typeof Api;
  // node-fetch is grammY's default too. Node's own `fetch` would cost 30 MB more.
  const fetch = (config.fetch ?? nodeFetch) as Fetch;
  const agents = { plain: new http.Agent(POOL), secure: new https.Agent(POOL) };
  const agent = ({ protocol }: URL): http.Agent =>
    protocol === "https:" ? agents.secure : agents.plain;
  const fetchConfig = { ...(!config.fetch && { agent }), ...config.baseFetchConfig };
  const secrets = [token, encodeURIComponent(token), webhookOf(settings)?.secret];
  // A failure to connect to several addresses has a code and no message.
  const describe = (error: unknown): string =>
    describeError(error, secrets) || String(Object(error).code);

  const fileSeconds = Math.max(FILE_SECONDS, settings.timeoutSeconds);

  /** Runs `work`, which makes one request with the `fetch` that it is given. */
  async function attempt<Result>(
    { signal, timeoutSeconds = settings.timeoutSeconds }: CallOptions,
    work: (fetch: Fetch, hangUp: () => void) => Promise<Result>,
  ): Promise<Answer<Result>> {
    const controller = new AbortController();
    const cancel = (): void => controller.abort(new Error("cancelled"));
    const late = (): void => controller.abort(new Error(`timed out after ${timeoutSeconds} s`));
    const timer = setTimeout(late, timeoutSeconds * 1000);
    const watch = watchRequest((error) => controller.abort(error));
    signal?.addEventListener("abort", cancel);
    let isFetching = false;
    let status: number | undefined;
    try {
      await pollSockets();
      signal?.throwIfAborted();
      const result = await work(async (url, init) => {
        isFetching = true;
        const headers = { ...init?.headers, ...watch.headers };
        const request = { ...init, ...fetchConfig, headers, signal: controller.signal };
        const response = await fetch(url, request);
        status = response.status;
        return response;
      }, cancel);
      return { ok: true, result };
    } catch (error) {
      if (status !== undefined && !(status < 300 && controller.signal.aborted)) {
        return refusal(status, error);
      }
      // grammY's `HttpError` has the error of the `fetch` in `error`.
      const cause = controller.signal.reason ?? causeOf(Object(error).error ?? error);
      // Only a `fetch` of the user's can send by a way that the watch does not see.
      const unseen = config.fetch && isFetching && !NEVER_OPENED.test(Object(cause).code);
      return status !== undefined || (watch.left ?? unseen)
        ? { ok: false, code: "unanswered", reason: `No answer from Telegram: ${describe(cause)}` }
        : { ok: false, code: "unsent", reason: `No connection to Telegram: ${describe(cause)}` };
    } finally {
      watch.end();
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    }
  }

  function refusal(status: number, body: unknown): Failure {
    const { data } = refusalSchema.safeParse(body);
    if (!data) {
      const reason = `HTTP ${status} with an answer that is not the Bot API's`;
      if (status === 413) return { ok: false, code: status, reason };
      // Any other error page of a proxy says nothing of the message, so it counts as a passing fault.
      return { ok: false, code: status < 300 ? "unanswered" : 502, reason };
    }
    const { retry_after: seconds, migrate_to_chat_id: migratedTo } = data.parameters ?? {};
    return {
      ok: false,
      code: data.error_code,
      reason: describe(`${data.error_code} ${data.description}`),
      waitMs: seconds === undefined ? undefined : seconds * 1000,
      migratedTo: migratedTo?.toString(),
    };
  }

  return {
    describe,
    call(method, payload, schema, { signal, upload, ...options } = {}) {
      const { timeoutSeconds = upload ? fileSeconds : settings.timeoutSeconds } = options;
      return attempt({ signal, timeoutSeconds }, async (fetch) => {
        const form = upload && (await encodeForm(payload, upload));
        const post: Fetch = (url, init) => fetch(url, { ...init, ...form });
        // An `Api` without the bot's transformers: one such as auto-retry would post a part twice.
        const { raw } = new BotApi(token, {
          ...config,
          fetch: post as typeof globalThis.fetch,
          timeoutSeconds,
        });
        const call = raw[method] as (payload?: object) => Promise<unknown>;
        // A method without parameters takes no payload.
        return schema.parse(await (Object.keys(payload).length > 0 ? call(payload) : call()));
      });
    },
    // grammY has no call that fetches a file.
    file(path, maxBytes, signal): Promise<Answer<Uint8Array | undefined>> {
      const { apiRoot = "https://api.telegram.org", environment } = config;
      const url = `${apiRoot}/file/bot${token}/${environment === "test" ? "test/" : ""}${path}`;
      return attempt({ signal, timeoutSeconds: fileSeconds }, async (fetch, hangUp) => {
        const { status, body } = await fetch(url);
        const stream = Readable.from((body ?? []) as AsyncIterable<Uint8Array>);
        const bytes = await readAtMost(stream, status === 200 ? maxBytes : MAX_ERROR_BYTES);
        if (!bytes) hangUp();
        if (status !== 200) throw parseJson(bytes);
        return bytes && new Uint8Array(bytes);
      });
    },
  };
}

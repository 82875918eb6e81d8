import http from "node:http";
import https from "node:https";
import { setImmediate } from "node:timers/promises";
import {
  neverConnected,
  readAtMost,
  readDownload,
  type SendFailure,
} from "@turnkeeper/channel-kit";
import { describeError, Fault, redact } from "@turnkeeper/core/adapter";
import type { Bot, RawApi } from "grammy";
// @ts-expect-error The types of node-fetch are a package of their own, which would change grammY's.
import nodeFetch from "node-fetch";
import * as z from "zod";
import { type Settings, webhookOf } from "./options.js";

export interface Failure {
  ok: false;
  /** Telegram's error code or, where there is none, whether the request may have arrived. */
  code: number | "unsent" | "unanswered";
  reason: string;
  waitMs?: number | undefined;
  /** The new id of a group that has become a supergroup. */
  migratedTo?: string | undefined;
}

export type Answer<Result> = { ok: true; result: Result } | Failure;

interface RequestBody {
  headers: Record<string, string>;
  body: string | Buffer;
}

interface CallOptions {
  signal?: AbortSignal | undefined;
  timeoutSeconds?: number;
  /** A file, and the parameter that takes it. */
  upload?: { field: string; name: string; data: Uint8Array };
}

/**
 * The Bot API, one attempt at a time, with the connection settings of the user's grammY bot. Calls
 * bypass `bot.api`, because a plugin such as auto-retry would post a part twice.
 */
export interface Client {
  token: string;
  /** Whether the bot talks to a Bot API server other than Telegram's. */
  hasOwnServer: boolean;
  call<Result>(
    method: keyof RawApi,
    payload: object,
    result: z.ZodType<Result>,
    options?: CallOptions,
  ): Promise<Answer<Result>>;
  /** Fetches the file at a path that `getFile` gave. Rejects with a `Fault`. */
  file(path: string, maxBytes: number, signal?: AbortSignal): Promise<Uint8Array>;
  /** Whether the latest call ended in a network error or a 5xx. */
  seemsDown(): boolean;
  /** Words an error without the token or the webhook's secret. */
  describe(error: unknown): string;
  redact(text: string): string;
}

type HttpResponse = Parameters<typeof readDownload>[0];
/** What the `fetch` of Node, of undici and of node-fetch have in common. */
type Fetch = (url: string | URL, init: object) => Promise<HttpResponse>;

/** The schema for a result that the caller does not read. */
export const anything = z.unknown();

const TELEGRAM = "https://api.telegram.org";
const FILE_SECONDS = 120;
/** Far above the largest answer, which is a batch of 100 updates. */
const MAX_ANSWER_BYTES = 128 * 1024 * 1024;
/** An idle connection is closed long before servers and routers would forget it. */
const POOL = { keepAlive: true, timeout: 10_000 };

const refusalSchema = z.object({
  error_code: z.int(),
  description: z.string().default(""),
  parameters: z
    .object({ retry_after: z.number().optional(), migrate_to_chat_id: z.number().optional() })
    .optional(),
});

/** What a failed call means for a post. */
export function outcomeOf({ code, reason, waitMs }: Failure): SendFailure {
  if (code === "unanswered") return { outcome: "unknown", reason };
  // A revoked token (401) counts as passing, because the post can wait for the new token.
  if (code === "unsent" || code === 401 || code === 408 || code === 429) {
    return { outcome: "later", reason, ...(waitMs !== undefined && { waitMs }) };
  }
  // Telegram sometimes posts a message and then fails to say so.
  if (code >= 500) return { outcome: "unknown", reason, serverError: true };
  return { outcome: "refused", reason };
}

export function parseJson(bytes: Buffer | undefined): unknown {
  try {
    return JSON.parse(String(bytes));
  } catch {
    return undefined;
  }
}

export function createClient(bot: Pick<Bot, "token" | "api">, settings: Settings): Client {
  const { token } = bot;
  const config = bot.api.options ?? {};
  const { apiRoot = TELEGRAM, environment = "prod" } = config;
  const botPath = `bot${token}/${environment === "test" ? "test/" : ""}`;
  // node-fetch is grammY's default too, so it understands a proxy agent that the bot was given.
  const fetch = (config.fetch ?? nodeFetch) as Fetch;
  const agents = { plain: new http.Agent(POOL), secure: new https.Agent(POOL) };
  const agent = ({ protocol }: URL): http.Agent =>
    protocol === "https:" ? agents.secure : agents.plain;
  const fetchConfig = { ...(!config.fetch && { agent }), ...config.baseFetchConfig };
  const fileSeconds = Math.max(FILE_SECONDS, settings.timeoutSeconds);
  // In a URL or a file's path, the colon between the bot's id and its key may be another character.
  const secrets = [token, /:(.{8,})/.exec(token)?.[1], webhookOf(settings)?.secret];
  // A failure to connect to several addresses has a code and no message.
  const describe = (error: unknown): string =>
    describeError(error, secrets) || String(Object(error).code);
  let seemsDown = false;

  /** Makes one request. A network error or a timeout is a `Failure`; `read` may throw a `Fault`. */
  async function request<Result>(
    url: string | URL,
    init: object,
    { signal, timeoutSeconds }: { signal: AbortSignal | undefined; timeoutSeconds: number },
    read: (response: HttpResponse) => Promise<Answer<Result>>,
  ): Promise<Answer<Result>> {
    // Node polls its sockets between two immediates, and drops a pooled connection that the server
    // has closed. A request on that connection would count as one that may have arrived.
    await setImmediate();
    await setImmediate();
    if (signal?.aborted) return { ok: false, code: "unsent", reason: "The call was cancelled." };
    const controller = new AbortController();
    const cancel = (): void => controller.abort(new Error("cancelled"));
    const timeOut = (): void => controller.abort(new Error(`timed out after ${timeoutSeconds} s`));
    const timer = setTimeout(timeOut, timeoutSeconds * 1000);
    signal?.addEventListener("abort", cancel);
    try {
      return await read(await fetch(url, { ...fetchConfig, ...init, signal: controller.signal }));
    } catch (error) {
      if (error instanceof Fault) throw error;
      // A `fetch` wraps what went wrong in an error that says only "fetch failed".
      const cause = describe(controller.signal.reason ?? Object(error).cause ?? error);
      return neverConnected(error)
        ? { ok: false, code: "unsent", reason: `No connection to Telegram: ${cause}` }
        : { ok: false, code: "unanswered", reason: `No answer from Telegram: ${cause}` };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      // This closes the connection of a response that was not read to its end.
      cancel();
    }
  }

  function refusalOf(status: number, body: unknown): Failure {
    const { data } = refusalSchema.safeParse(body);
    if (!data) {
      const reason = `HTTP ${status} with an answer that is not the Bot API's`;
      if (status === 413 || status >= 500) return { ok: false, code: status, reason };
      // Any other error page comes from a proxy that has not passed the request on.
      return { ok: false, code: status < 300 ? "unanswered" : "unsent", reason };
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

  async function readAnswer<Result>(
    { status, body }: HttpResponse,
    schema: z.ZodType<Result>,
  ): Promise<Answer<Result>> {
    const stream = (body ?? []) as AsyncIterable<Uint8Array>;
    const json = parseJson(await readAtMost(stream, MAX_ANSWER_BYTES));
    const parsed = Object(json).ok === true ? schema.safeParse(Object(json).result) : undefined;
    return parsed?.success ? { ok: true, result: parsed.data } : refusalOf(status, json);
  }

  return {
    token,
    hasOwnServer: apiRoot !== TELEGRAM,
    describe,
    redact: (text) => redact(text, secrets),
    seemsDown: () => seemsDown,
    async call(method, payload, schema, { signal, upload, ...options } = {}) {
      const { timeoutSeconds = upload ? fileSeconds : settings.timeoutSeconds } = options;
      const url =
        config.buildUrl?.(apiRoot, token, method, environment) ?? `${apiRoot}/${botPath}${method}`;
      const body = upload ? await encodeForm(payload, upload) : encodeJson(payload);
      const answer = await request(
        url,
        { method: "POST", ...body },
        { signal, timeoutSeconds },
        (response) => readAnswer(response, schema),
      );
      seemsDown = !answer.ok && (typeof answer.code === "string" || answer.code >= 500);
      return answer;
    },
    async file(path, maxBytes, signal): Promise<Uint8Array> {
      const answer = await request(
        `${apiRoot}/file/${botPath}${path}`,
        {},
        { signal, timeoutSeconds: fileSeconds },
        async (response) => ({ ok: true, result: await readDownload(response, maxBytes) }),
      );
      if (!answer.ok) throw new Fault("passing", answer.reason);
      return answer.result;
    },
  };
}

const encodeJson = (payload: object): RequestBody => ({
  headers: { "content-type": "application/json" },
  body: JSON.stringify(payload),
});

/** Gives bytes, because each `fetch` takes only its own kind of `FormData`. */
async function encodeForm(
  payload: object,
  { field, name, data }: NonNullable<CallOptions["upload"]>,
): Promise<RequestBody> {
  const form = new FormData();
  for (const [key, value] of Object.entries(payload)) {
    if (value === undefined) continue;
    form.set(key, typeof value === "string" ? value : JSON.stringify(value));
  }
  // A backslash would escape the quote that ends the name.
  const fileName = name.replaceAll("\\", "_") || "file";
  form.set(field, new Blob([]), fileName);
  // The encoder would copy a file three times, so it gets an empty one, whose place is filled here.
  const encoded = new Response(form);
  const frame = Buffer.from(await encoded.arrayBuffer());
  const lastBoundary = frame.lastIndexOf("\r\n--");
  return {
    headers: Object.fromEntries(encoded.headers),
    body: Buffer.concat([frame.subarray(0, lastBoundary), data, frame.subarray(lastBoundary)]),
  };
}

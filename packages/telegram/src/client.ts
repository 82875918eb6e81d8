import { describeError } from "@turnkeeper/core/adapter";
import type { Bot, RawApi } from "grammy";
import * as z from "zod";
import { type Settings, webhookOf } from "./options.js";
import { createTransport, type Exchange, readAtMost } from "./transport.js";

export interface Failure {
  ok: false;
  /** Telegram's error code; or, with no answer, whether the request may have arrived. */
  code: number | "unsent" | "unanswered";
  reason: string;
  waitMs?: number | undefined;
  migratedTo?: string | undefined;
}

export type Answer<Result> = { ok: true; result: Result } | Failure;

export interface CallOptions {
  signal?: AbortSignal | undefined;
  timeoutSeconds?: number;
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
  file(path: string, maxBytes: number): Promise<Answer<Uint8Array | undefined>>;
  describe(error: unknown): string;
}

export const anything = z.unknown();

const MAX_ANSWER_BYTES = 64 * 1024 * 1024;
const DOWNLOAD_SECONDS = 120;

const acceptedSchema = z.object({ ok: z.literal(true), result: z.unknown() });
const refusedSchema = z.object({
  error_code: z.int(),
  description: z.string().default(""),
  parameters: z
    .object({ retry_after: z.number().optional(), migrate_to_chat_id: z.number().optional() })
    .optional(),
});

export function createClient(bot: Pick<Bot, "token" | "api">, settings: Settings): Client {
  const { token } = bot;
  const config = bot.api.options ?? {};
  const { apiRoot = "https://api.telegram.org", environment = "prod", buildUrl } = config;
  const prefix = `bot${token}/${environment === "test" ? "test/" : ""}`;
  const transport = createTransport(config);
  const secrets = [token, encodeURIComponent(token), webhookOf(settings)?.secret];
  // A failure to connect to several addresses has a code and no message.
  const describe = (error: unknown): string =>
    describeError(error, secrets) || String(Object(error).code);

  async function request<Result>(
    target: { url: () => string | URL; json?: string; maxBytes: number },
    { signal, timeoutSeconds = settings.timeoutSeconds }: CallOptions,
    read: (status: number, body: Buffer | undefined) => Answer<Result>,
  ): Promise<Answer<Result>> {
    const controller = new AbortController();
    const abort = (): void => controller.abort(new Error("cancelled"));
    const late = (): void => controller.abort(new Error(`timed out after ${timeoutSeconds} s`));
    const timer = setTimeout(late, timeoutSeconds * 1000);
    signal?.addEventListener("abort", abort);
    let exchange: Exchange | undefined;
    try {
      signal?.throwIfAborted();
      const url = new URL(target.url());
      exchange = { url, json: target.json, signal: controller.signal, left: false };
      const { status, body } = await transport(exchange);
      const bytes = await readAtMost(body, target.maxBytes);
      if (!bytes) body.destroy();
      return read(status, bytes);
    } catch (error) {
      const cause = describe(controller.signal.reason ?? error);
      return exchange?.left
        ? { ok: false, code: "unanswered", reason: `No answer from Telegram: ${cause}` }
        : { ok: false, code: "unsent", reason: `No connection to Telegram: ${cause}` };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  function failure(status: number, body: unknown): Failure {
    const { data } = refusedSchema.safeParse(body);
    if (!data) {
      const reason = `HTTP ${status} with an answer that is not the Bot API's`;
      // A proxy's error page says nothing of the message, so it counts as a passing fault.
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
    call<Result>(
      method: keyof RawApi,
      payload: object,
      schema: z.ZodType<Result>,
      options: CallOptions = {},
    ): Promise<Answer<Result>> {
      const url = (): string | URL =>
        buildUrl?.(apiRoot, token, method, environment) ?? `${apiRoot}/${prefix}${method}`;
      const target = { url, json: JSON.stringify(payload), maxBytes: MAX_ANSWER_BYTES };
      return request<Result>(target, options, (status, bytes) => {
        const body = parseJson(bytes);
        const accepted = acceptedSchema.safeParse(body);
        const result = accepted.success ? schema.safeParse(accepted.data.result) : undefined;
        return result?.success ? { ok: true, result: result.data } : failure(status, body);
      });
    },
    file(path: string, maxBytes: number): Promise<Answer<Uint8Array | undefined>> {
      const target = { url: (): string => `${apiRoot}/file/${prefix}${path}`, maxBytes };
      const timeoutSeconds = Math.max(DOWNLOAD_SECONDS, settings.timeoutSeconds);
      return request(target, { timeoutSeconds }, (status, bytes) =>
        status === 200
          ? { ok: true, result: bytes && new Uint8Array(bytes) }
          : failure(status, parseJson(bytes)),
      );
    },
  };
}

export function parseJson(bytes: Buffer | undefined): unknown {
  try {
    return JSON.parse(String(bytes));
  } catch {
    return undefined;
  }
}

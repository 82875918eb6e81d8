import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { Inbox } from "@turnkeeper/core/adapter";
import { backoff } from "@turnkeeper/core/adapter";
import { pause, unlessAborted } from "@turnkeeper/waiting";
import * as z from "zod";
import { parseJson, readAtMost } from "./body.js";
import { type Answer, anything } from "./client.js";
import type { Listening } from "./intake.js";
import type { Feed } from "./middleware.js";
import type { WebhookSettings } from "./options.js";
import { updateSchema } from "./wire.js";

const MAX_BODY_BYTES = 1024 * 1024;
const CHECK_EVERY_MS = 30_000;

export const webhookInfoSchema = z.object({
  url: z.string().default(""),
  pending_update_count: z.number().default(0),
  last_error_date: z.number().default(0),
  last_error_message: z.string().default(""),
});

/** Why Telegram cannot deliver, if updates wait and it has failed lately. It retries within 120 s. */
export function deliveryFault(info: z.infer<typeof webhookInfoSchema>): string | undefined {
  const isRecent = Date.now() / 1000 - info.last_error_date < 150;
  if (info.pending_update_count === 0 || !isRecent) return undefined;
  return `Telegram cannot deliver to the webhook (${info.last_error_message}). Check that its url reaches this machine's port over HTTPS.`;
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Resolves once it listens, to a function that closes it. */
export async function serveWebhook(
  { client, stopped }: Listening,
  { url, secret, port, host, path = new URL(url).pathname }: WebhookSettings,
  feed: Feed,
): Promise<() => Promise<void>> {
  const expected = digest(secret);

  async function statusFor(request: IncomingMessage): Promise<number> {
    if (request.url?.split("?")[0] !== path) return 404;
    if (request.method !== "POST") return 405;
    const given = request.headers["x-telegram-bot-api-secret-token"] ?? "";
    if (!timingSafeEqual(digest(String(given)), expected)) return 401;
    const body = await readAtMost(request, MAX_BODY_BYTES);
    if (!body) return 413;
    const update = updateSchema.safeParse(parseJson(body));
    if (!update.success) return 400;
    return (await unlessAborted(feed(update.data), stopped)) ? 200 : 503;
  }

  const server = createServer({ requestTimeout: 30_000 }, async (request, response) => {
    const status = await statusFor(request).catch(() => 500);
    response.writeHead(status, status === 200 ? {} : { connection: "close" }).end();
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new Error(
      `The Telegram webhook cannot listen on ${host}:${port} (${client.describe(error)}). Free that port, or choose another.`,
    );
  }
  return async (): Promise<void> => {
    const closed = once(server.close(), "close");
    server.closeAllConnections();
    await closed;
  };
}

export function registerWebhook(
  { client, stopped }: Listening,
  { url, secret }: WebhookSettings,
  kinds: string[],
): Promise<Answer<unknown>> {
  const payload = { url, secret_token: secret, allowed_updates: kinds };
  return client.call("setWebhook", payload, anything, { signal: stopped });
}

/** A webhook that was removed, or that Telegram cannot reach, makes no noise. So this asks. */
export async function watchWebhook(
  { client, stopped }: Listening,
  inbox: Inbox,
  {
    url,
    register,
    first,
  }: { url: string; register(): Promise<Answer<unknown>>; first: Answer<unknown> },
): Promise<void> {
  let answer = first;
  let registered = first.ok;
  let undelivered: string | undefined;
  let deafness: string | undefined;
  for (let failures = 0; !stopped.aborted; ) {
    // A failed question alone does not mean that updates have stopped coming.
    const reason =
      answer.ok || registered ? undelivered : `The webhook is not set: ${answer.reason}`;
    if (reason !== deafness) inbox.deaf(reason);
    deafness = reason;
    failures = answer.ok ? 0 : failures + 1;
    await pause(answer.ok ? CHECK_EVERY_MS : (answer.waitMs ?? backoff(failures)), stopped);
    if (registered) {
      const info = await client.call("getWebhookInfo", {}, webhookInfoSchema, { signal: stopped });
      answer = info;
      if (!info.ok) continue;
      undelivered = deliveryFault(info.result);
      if (info.result.url === url) continue;
    }
    answer = await register();
    registered = answer.ok;
  }
}

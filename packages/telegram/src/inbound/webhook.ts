import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { isSameSecret, readAtMost, trackHealth } from "@turnkeeper/channel-kit";
import { backoff, type Inbox } from "@turnkeeper/core/adapter";
import { pause, unlessAborted } from "@turnkeeper/waiting";
import * as z from "zod";
import { type Answer, anything, parseJson } from "../client.js";
import { updateKinds, type WebhookSettings } from "../options.js";
import type { Receiver } from "./listen.js";
import type { UpdateHandler } from "./middleware.js";
import { updateSchema } from "./wire.js";

const MAX_BODY_BYTES = 1024 * 1024;
const CHECK_EVERY_MS = 30_000;

export const webhookInfoSchema = z.object({
  url: z.string().default(""),
  pending_update_count: z.number().default(0),
  last_error_date: z.number().default(0),
  last_error_message: z.string().default(""),
});

/** Why Telegram cannot deliver, if updates are waiting. Telegram retries at least every 120 s. */
export function deliveryFault(info: z.infer<typeof webhookInfoSchema>): string | undefined {
  const isRecent = Date.now() / 1000 - info.last_error_date < 150;
  if (info.pending_update_count === 0 || !isRecent) return undefined;
  return `Telegram cannot deliver to the webhook (${info.last_error_message}). Check that its url reaches this machine's port over HTTPS.`;
}

/** Resolves once the server listens, to a function that closes the server. */
export async function serveWebhook(
  { client, signal }: Receiver,
  { url, secret, port, host, path = new URL(url).pathname }: WebhookSettings,
  handle: UpdateHandler,
): Promise<() => Promise<void>> {
  async function statusFor(request: IncomingMessage): Promise<number> {
    if (request.url?.split("?")[0] !== path) return 404;
    if (request.method !== "POST") return 405;
    const given = request.headers["x-telegram-bot-api-secret-token"] ?? "";
    if (!isSameSecret(String(given), secret)) return 401;
    // The connection must outlive a body that is too large, so that the 413 can be sent.
    const body = await readAtMost(request.iterator({ destroyOnReturn: false }), MAX_BODY_BYTES);
    if (!body) return 413;
    const update = updateSchema.safeParse(parseJson(body));
    if (!update.success) return 400;
    return (await unlessAborted(handle(update.data), signal)) ? 200 : 503;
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
  { client, settings, signal }: Receiver,
  { url, secret }: WebhookSettings,
): Promise<Answer<unknown>> {
  const payload = { url, secret_token: secret, allowed_updates: updateKinds(settings) };
  return client.call("setWebhook", payload, anything, { signal });
}

/**
 * Keeps asking Telegram about the webhook, because nothing else shows that it was removed or cannot
 * be reached. `first` is the answer to the first registration.
 */
export async function watchWebhook(
  receiver: Receiver,
  inbox: Inbox,
  webhook: WebhookSettings,
  first: Answer<unknown>,
): Promise<void> {
  const { client, signal } = receiver;
  const health = trackHealth(inbox, signal);
  let answer = first;
  let isRegistered = first.ok;
  let fault: string | undefined;
  for (let failures = 0; !signal.aborted; ) {
    // A failed `getWebhookInfo` alone does not mean that updates have stopped coming.
    health(
      "webhook",
      answer.ok || isRegistered ? fault : `The webhook is not set: ${answer.reason}`,
    );
    failures = answer.ok ? 0 : failures + 1;
    await pause(answer.ok ? CHECK_EVERY_MS : (answer.waitMs ?? backoff(failures)), signal);
    if (isRegistered) {
      const info = await client.call("getWebhookInfo", {}, webhookInfoSchema, { signal });
      answer = info;
      if (!info.ok) continue;
      fault = deliveryFault(info.result);
      if (info.result.url === webhook.url) continue;
    }
    answer = await registerWebhook(receiver, webhook);
    isRegistered = answer.ok;
  }
}

import { checkTelegram, telegram, type telegramWebhookSchema } from "@turnkeeper/telegram";
import { type ApiClientOptions, Bot } from "grammy";
import type * as z from "zod";
import { proxyDispatcher } from "./proxy.js";
import type { ChannelSection } from "./section.js";
import type { ChannelClient } from "./table.js";

type TelegramSection = ChannelSection & { webhook?: z.output<typeof telegramWebhookSchema> };

async function proxyOptions(): Promise<ApiClientOptions> {
  const dispatcher = await proxyDispatcher();
  if (!dispatcher) return {};
  // Node's own `fetch` is another version of undici, which need not accept this dispatcher.
  const { default: undici } = await import("undici");
  const fetch: typeof undici.fetch = (url, init) => undici.fetch(url, { ...init, dispatcher });
  return { fetch };
}

export async function telegramClient({
  token,
  apiRoot,
  webhook,
  ...access
}: TelegramSection): Promise<ChannelClient> {
  const client = { ...(apiRoot !== undefined && { apiRoot }), ...(await proxyOptions()) };
  const bot = new Bot(token, { client });
  const options = {
    ...access,
    menu: "everywhere" as const,
    receive: webhook ? { webhook } : ("poll" as const),
  };
  return {
    createChannel: () => telegram(bot, options),
    check: () => checkTelegram(bot, options),
  };
}

import { checkTelegram, telegram } from "@turnkeeper/telegram";
import { type ApiClientOptions, Bot } from "grammy";
import type { TelegramConfig } from "../config/schema.js";
import type { ConfiguredChannel } from "./configured.js";
import { proxyDispatcher } from "./proxy.js";

async function proxyOptions(): Promise<ApiClientOptions> {
  const dispatcher = await proxyDispatcher();
  if (!dispatcher) return {};
  // Node's own `fetch` is another version of undici, which need not accept this dispatcher.
  const { default: undici } = await import("undici");
  const fetch: typeof undici.fetch = (url, init) => undici.fetch(url, { ...init, dispatcher });
  return { fetch };
}

export async function configureTelegram({
  token,
  apiRoot,
  webhook,
  ...access
}: TelegramConfig): Promise<ConfiguredChannel> {
  const client = { ...(apiRoot !== undefined && { apiRoot }), ...(await proxyOptions()) };
  const bot = new Bot(token, { client });
  const options = {
    ...access,
    menu: "everywhere" as const,
    receive: webhook ? { webhook } : ("poll" as const),
  };
  return {
    platform: "telegram",
    create: () => telegram(bot, options),
    check: () => checkTelegram(bot, options),
  };
}

import { checkTelegram, telegram, type telegramWebhookSchema } from "@turnkeeper/telegram";
import { Bot } from "grammy";
import type * as z from "zod";
import { proxyFetch } from "./proxy.js";
import type { ChannelSection } from "./section.js";
import type { ChannelClient } from "./table.js";

type TelegramSection = ChannelSection & { webhook?: z.output<typeof telegramWebhookSchema> };

export async function telegramClient({
  token,
  apiRoot,
  webhook,
  ...access
}: TelegramSection): Promise<ChannelClient> {
  const fetch = await proxyFetch();
  const client = { ...(apiRoot !== undefined && { apiRoot }), ...(fetch && { fetch }) };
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

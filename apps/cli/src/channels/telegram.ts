import { checkTelegram, telegram } from "@turnkeeper/telegram";
import { Bot } from "grammy";
import type { TelegramConfig } from "../config/schema.js";
import type { ConfiguredChannel } from "./configured.js";

export function configureTelegram({
  token,
  apiRoot,
  webhook,
  ...access
}: TelegramConfig): ConfiguredChannel {
  const bot = new Bot(token, { client: apiRoot === undefined ? {} : { apiRoot } });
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

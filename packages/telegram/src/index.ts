export { telegram } from "./channel.js";
export { checkTelegram, type TelegramCheck } from "./check/check.js";
export { type TelegramOptions, telegramOptionsSchema, telegramWebhookSchema } from "./options.js";
export type { TelegramPart } from "./outbound/render.js";

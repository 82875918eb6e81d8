import { listOf } from "@turnkeeper/channel-kit";
import type { Attachment } from "@turnkeeper/core/adapter";
import { timeOf } from "./formatting.js";
import { nameOf } from "./names.js";
import { join, note, other, price } from "./phrases.js";
import { boolean, lenient, number, partySchema, string } from "./wire.js";

const extrasSchema = lenient({
  via_bot: partySchema,
  guest_bot_caller_user: partySchema,
  guest_bot_caller_chat: partySchema,
  suggested_post_info: lenient({
    state: string,
    price: lenient({ amount: number, currency: string }),
    send_date: number,
  }),
  link_preview_options: lenient({ url: string, is_disabled: boolean }),
  reply_markup: lenient({
    inline_keyboard: listOf(listOf(lenient({ text: string, url: string }))),
  }),
});

/** What is shown around a message's content. */
export function extrasOf(message: Record<string, unknown>, text: string): Attachment[] {
  const shown = extrasSchema.parse(message);
  const { via_bot, link_preview_options: preview, reply_markup } = shown;
  const caller = shown.guest_bot_caller_chat ?? shown.guest_bot_caller_user;
  const { state, price: offer, send_date } = shown.suggested_post_info ?? {};
  const buttons = (reply_markup?.inline_keyboard ?? []).flat();
  // A preview's address need not be in the text.
  const address = preview?.is_disabled ? undefined : preview?.url;
  const isNew = address && !text.includes(address.replace(/^https?:\/\/|\/$/g, ""));
  return [
    other("link preview", isNew ? address : ""),
    other("buttons", join(", ", ...buttons.map(({ text, url }) => join(" ", text, note(url))))),
    other("sent through", via_bot ? `@${via_bot.username ?? nameOf(via_bot)}` : ""),
    other("asked for by", caller ? nameOf(caller) : ""),
    other(
      "suggested post",
      join(", ", state, price(offer?.amount, offer?.currency), timeOf(send_date)),
    ),
  ].filter(({ text }) => text);
}

import type { Delivery, Place, SendOutcome } from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Chats } from "./chats.js";
import { type Answer, anything, type Client, type Failure, isPassing } from "./client.js";
import { plainText, type TelegramPart } from "./render.js";

const sentSchema = z.object({ message_id: z.number() });

export async function send(
  client: Client,
  chats: Chats,
  delivery: Delivery<TelegramPart>,
): Promise<SendOutcome> {
  const { place, replace, buttons = [], signal } = delivery;
  const part: TelegramPart = delivery.plain ? { text: plainText(delivery.part) } : delivery.part;
  const chat = chats.current(place.chat);
  const edited = chats.telegramId(chat, replace);
  if (replace !== undefined && edited === undefined) {
    return { outcome: "refused", reason: "The message to edit is not in the chat as it is now." };
  }
  const target = chats.telegramId(chat, delivery.replyTo);
  const keys = buttons.map(({ label, value }) => ({ text: label, callback_data: value }));
  const content = {
    chat_id: chat,
    text: part.text,
    entities: part.entities,
    // A preview makes Telegram fetch whatever address the model was talked into writing.
    link_preview_options: { is_disabled: !chats.settings(place)?.linkPreviews },
    reply_markup: keys.length > 0 ? { inline_keyboard: [keys] } : undefined,
  };
  const answer = await (edited === undefined
    ? client.call(
        "sendMessage",
        {
          ...content,
          message_thread_id: threadOf(place),
          reply_parameters: target && { message_id: target, allow_sending_without_reply: true },
        },
        sentSchema,
        { signal },
      )
    : client.call("editMessageText", { ...content, message_id: edited }, sentSchema, { signal }));

  if (answer.ok) return { outcome: "sent", id: chats.messageId(chat, answer.result.message_id) };
  if (replace !== undefined && answer.reason.includes("message is not modified")) {
    return { outcome: "sent", id: replace };
  }
  if (followMove(chats, chat, answer)) return send(client, chats, delivery);
  // Telegram words its refusals of formatting in many ways, so any 400 gets a try without.
  if (answer.code === 400 && part.entities?.length) {
    return send(client, chats, { ...delivery, plain: true });
  }
  return outcomeOf(answer);
}

function outcomeOf(failure: Failure): SendOutcome {
  const { code, reason, waitMs } = failure;
  if (code === "unanswered") return { outcome: "unknown", reason };
  if (isPassing(failure)) {
    return { outcome: "later", reason, ...(waitMs !== undefined && { waitMs }) };
  }
  return { outcome: "refused", reason };
}

const threadOf = ({ thread }: Place): number | undefined =>
  thread === undefined ? undefined : Number(thread);

function followMove(chats: Chats, chat: string, answer: Answer<unknown>): boolean {
  // A group moves only once.
  if (answer.ok || answer.migratedTo === undefined || chats.home(chat) !== chat) return false;
  // If the note is lost, the service message or the next refusal tells it again.
  chats.move(chat, answer.migratedTo).catch(() => undefined);
  return true;
}

export async function typing(
  client: Client,
  chats: Chats,
  place: Place,
  signal?: AbortSignal,
): Promise<void> {
  const chat = chats.current(place.chat);
  const payload = { chat_id: chat, message_thread_id: threadOf(place), action: "typing" };
  const answer = await client.call("sendChatAction", payload, anything, { signal });
  if (followMove(chats, chat, answer)) await typing(client, chats, place, signal);
}

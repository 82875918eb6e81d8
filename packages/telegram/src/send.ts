import type { Attachment, Delivery, Place, SendOutcome } from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Chats } from "./chats.js";
import { type Answer, anything, type Client, type Failure } from "./client.js";
import { plainText, type TelegramPart } from "./render.js";

const sentSchema = z.object({ message_id: z.number() });
const fileSchema = z.object({ file_path: z.string(), file_size: z.number().optional() });

/** Faults that pass, besides 5xx. A revoked token is one: the answer can wait for the new token. */
const PASSING = [401, 408, 429];

export async function send(
  client: Client,
  chats: Chats,
  delivery: Delivery<TelegramPart>,
): Promise<SendOutcome> {
  const { place, part, replace, buttons = [] } = delivery;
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
    link_preview_options: { is_disabled: true },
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
      )
    : client.call("editMessageText", { ...content, message_id: edited }, sentSchema));

  if (answer.ok) return { outcome: "sent", id: chats.messageId(chat, answer.result.message_id) };
  if (replace !== undefined && answer.reason.includes("message is not modified")) {
    return { outcome: "sent", id: replace };
  }
  if (followMove(chats, chat, answer)) return send(client, chats, delivery);
  // Telegram words its refusals of formatting in many ways, so any 400 gets a try without.
  if (answer.code === 400 && part.entities?.length) {
    return send(client, chats, { ...delivery, part: { text: plainText(part) } });
  }
  return outcomeOf(answer);
}

function outcomeOf({ code, reason, waitMs }: Failure): SendOutcome {
  if (code === "unanswered") return { outcome: "unknown", reason };
  if (code === "unsent" || code >= 500 || PASSING.includes(code)) {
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

export async function typing(client: Client, chats: Chats, place: Place): Promise<void> {
  const chat = chats.current(place.chat);
  const payload = { chat_id: chat, message_thread_id: threadOf(place), action: "typing" };
  const answer = await client.call("sendChatAction", payload, anything);
  if (followMove(chats, chat, answer)) await typing(client, chats, place);
}

export async function download(
  client: Client,
  { ref, bytes = 0 }: Attachment,
  maxBytes: number,
): Promise<Uint8Array> {
  const tooLarge = (): Error => new Error(`The file is larger than ${maxBytes} bytes.`);
  const failed = ({ reason }: Failure): Error => new Error(`The file was not fetched: ${reason}`);
  if (ref === undefined) throw new Error("This attachment has no file to fetch.");
  if (bytes > maxBytes) throw tooLarge();
  const file = await client.call("getFile", { file_id: ref }, fileSchema);
  if (!file.ok) throw failed(file);
  if ((file.result.file_size ?? 0) > maxBytes) throw tooLarge();
  const data = await client.file(file.result.file_path, maxBytes);
  if (!data.ok) throw failed(data);
  if (!data.result) throw tooLarge();
  return data.result;
}

import type { Delivery, Place, SendOutcome } from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Chats } from "./chats.js";
import { type Answer, anything, type Client, type Failure, isPassing } from "./client.js";
import { keyboardOf } from "./keyboard.js";
import { plainText, type TelegramPart } from "./render.js";
import { fitsPhoto } from "./upload.js";

const sentSchema = z.object({ message_id: z.number() });
type Sent = Answer<z.infer<typeof sentSchema>>;

const LEFT_BEHIND: SendOutcome = {
  outcome: "refused",
  reason: "The message is not in the chat as it is now.",
};

export async function send(
  client: Client,
  chats: Chats,
  delivery: Delivery<TelegramPart>,
): Promise<SendOutcome> {
  const { place, replace, file, buttons = [], signal } = delivery;
  const part: TelegramPart = delivery.plain ? { text: plainText(delivery.part) } : delivery.part;
  const chat = chats.current(place.chat);
  const edited = chats.telegramId(chat, replace);
  if (replace !== undefined && edited === undefined) return LEFT_BEHIND;
  const target = chats.telegramId(chat, delivery.replyTo);
  const common = { chat_id: chat, reply_markup: keyboardOf(buttons) };
  const fresh = {
    ...common,
    message_thread_id: threadOf(place),
    reply_parameters: target && { message_id: target, allow_sending_without_reply: true },
    disable_notification: delivery.silent,
  };
  const words = {
    text: part.text,
    entities: part.entities,
    // A preview makes Telegram fetch whatever address the model was talked into writing.
    link_preview_options: { is_disabled: !chats.settings(place)?.linkPreviews },
  };
  const sendText = (): Promise<Sent> =>
    edited === undefined
      ? client.call("sendMessage", { ...fresh, ...words }, sentSchema, { signal })
      : client.call("editMessageText", { ...common, ...words, message_id: edited }, sentSchema, {
          signal,
        });
  const answer = await (file ? sendFile(client, fresh, file, signal) : sendText());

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

async function sendFile(
  client: Client,
  payload: object,
  file: NonNullable<Delivery["file"]>,
  signal: AbortSignal | undefined,
): Promise<Sent> {
  if (fitsPhoto(file.data)) {
    const upload = { ...file, field: "photo" } as const;
    const answer = await client.call("sendPhoto", payload, sentSchema, { signal, upload });
    // A picture may be too long, too large or broken for a photo, and a group may forbid photos.
    if (answer.ok || answer.code !== 400 || answer.migratedTo) return answer;
  }
  // Telegram would turn a GIF into a video, and a WebP into a sticker.
  const asItIs = { ...payload, disable_content_type_detection: true };
  const upload = { ...file, field: "document" } as const;
  return client.call("sendDocument", asItIs, sentSchema, { signal, upload });
}

export async function remove(
  client: Client,
  chats: Chats,
  place: Place,
  id: string,
  signal?: AbortSignal,
): Promise<SendOutcome> {
  const chat = chats.current(place.chat);
  const payload = { chat_id: chat, message_id: chats.telegramId(chat, id) };
  if (payload.message_id === undefined) return LEFT_BEHIND;
  const answer = await client.call("deleteMessage", payload, anything, { signal });
  if (answer.ok || answer.reason.includes("message to delete not found")) {
    return { outcome: "sent", id };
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

import type { Delivery, Place, SendOutcome } from "@turnkeeper/core/adapter";
import type { Chats } from "../chats.js";
import { type Answer, anything, type Client, outcomeOf } from "../client.js";
import { isTopicGone, mayBeBadContent, type Sent, sentSchema } from "./answers.js";
import { sendFile } from "./files.js";
import { keyboardOf } from "./keyboard.js";
import { withoutMentions, withPing } from "./ping.js";
import { plainText, type TelegramPart } from "./render.js";

const LEFT_BEHIND: SendOutcome = {
  outcome: "refused",
  reason: "The message stayed behind when the group became a supergroup.",
};

export async function send(
  client: Client,
  chats: Chats,
  delivery: Delivery<TelegramPart>,
): Promise<SendOutcome> {
  const { place, replace, file, buttons = [], ping = [], signal } = delivery;
  // A post that fails in an outage may have arrived, and Turnkeeper resends such a post only once.
  // A harmless call finds out first whether the outage is over, so that the post can safely wait.
  if (client.seemsDown() && replace === undefined) {
    const probe = await client.call("getMe", {}, anything, { signal });
    if (!probe.ok) return { outcome: "later", reason: probe.reason, waitMs: probe.waitMs };
  }
  const part: TelegramPart = delivery.plain ? { text: plainText(delivery.part) } : delivery.part;
  const chat = chats.currentId(place.chat);
  const edited = chats.telegramId(chat, replace);
  if (replace !== undefined && edited === undefined) return LEFT_BEHIND;
  const target = chats.telegramId(chat, delivery.replyTo);
  const common = { chat_id: chat, reply_markup: keyboardOf(buttons) };
  const newPost = {
    ...common,
    message_thread_id: threadOf(place),
    reply_parameters: target && { message_id: target, allow_sending_without_reply: true },
    disable_notification: delivery.silent,
  };
  // Where the model has a proper way to call people, it has no other.
  const safe =
    ping.length > 0 || chats.settings(place)?.handover?.length ? withoutMentions(part) : part;
  const shown = ping.length > 0 ? await withPing(client, { chat, ids: ping, signal }, safe) : safe;
  if ("outcome" in shown) return shown;
  const words = {
    text: shown.text,
    entities: shown.entities,
    // A preview makes Telegram fetch whatever address the model was talked into writing.
    link_preview_options: { is_disabled: !chats.settings(place)?.linkPreviews },
  };
  const sendText = (): Promise<Sent> =>
    edited === undefined
      ? client.call("sendMessage", { ...newPost, ...words }, sentSchema, { signal })
      : client.call("editMessageText", { ...common, ...words, message_id: edited }, sentSchema, {
          signal,
        });
  const answer = await (file ? sendFile(client, newPost, file, signal) : sendText());

  if (answer.ok) return { outcome: "sent", id: chats.messageId(chat, answer.result.message_id) };
  if (replace !== undefined && answer.reason.includes("message is not modified")) {
    return { outcome: "sent", id: replace };
  }
  if (followMigration(chats, chat, answer)) return send(client, chats, delivery);
  if (isTopicGone(answer)) return { outcome: "refused", reason: answer.reason, threadGone: true };
  if (mayBeBadContent(answer) && part.entities?.length) {
    return send(client, chats, { ...delivery, plain: true });
  }
  return outcomeOf(answer);
}

export async function remove(
  client: Client,
  chats: Chats,
  place: Place,
  id: string,
  signal?: AbortSignal,
): Promise<SendOutcome> {
  const chat = chats.currentId(place.chat);
  const payload = { chat_id: chat, message_id: chats.telegramId(chat, id) };
  if (payload.message_id === undefined) return LEFT_BEHIND;
  const answer = await client.call("deleteMessage", payload, anything, { signal });
  if (answer.ok || answer.reason.includes("message to delete not found")) {
    return { outcome: "sent", id };
  }
  return outcomeOf(answer);
}

const threadOf = ({ thread }: Place): number | undefined =>
  thread === undefined ? undefined : Number(thread);

/** Returns whether the answer told of a migration, after which the call is worth repeating. */
function followMigration(chats: Chats, chat: string, answer: Answer<unknown>): boolean {
  // A group migrates only once.
  if (answer.ok || answer.migratedTo === undefined || chats.firstId(chat) !== chat) return false;
  // If the store fails now, the service message or the next refusal tells of the migration again.
  chats.migrate(chat, answer.migratedTo).catch(() => undefined);
  return true;
}

export async function typing(
  client: Client,
  chats: Chats,
  place: Place,
  signal?: AbortSignal,
): Promise<void> {
  const chat = chats.currentId(place.chat);
  const payload = { chat_id: chat, message_thread_id: threadOf(place), action: "typing" };
  const answer = await client.call("sendChatAction", payload, anything, { signal });
  if (followMigration(chats, chat, answer)) await typing(client, chats, place, signal);
}

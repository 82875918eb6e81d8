import { passPress, retryStore, storeMessage } from "@turnkeeper/channel-kit";
import type { InboundMessage, Place } from "@turnkeeper/core/adapter";
import { anything } from "../client.js";
import { withoutStart } from "../commands/detect.js";
import type { Menu } from "../commands/menu.js";
import type { Me } from "../identity.js";
import { isLiveLocation } from "./attachments.js";
import type { Connection, Receiver } from "./listen.js";
import { toInbound } from "./message.js";
import { person } from "./names.js";
import {
  messageSchema,
  pressSchema,
  type WireMessage,
  type WirePlaced,
  type WirePress,
} from "./wire.js";

/**
 * Resolves to whether the update is Turnkeeper's alone, so that the bot's other handlers skip it.
 * Rejects only if a message or an edit was not stored, and so must not be confirmed.
 */
export type Intake = (update: {
  update_id: number;
  message?: unknown;
  edited_message?: unknown;
  callback_query?: unknown;
}) => Promise<boolean>;

const MAX_PRESS_ANSWER = 200;
const STOPPED = "The Telegram channel has stopped.";

/** `connection` resolves to `undefined` if the channel stops before it has connected. */
export function createIntake(
  receiver: Receiver,
  menu: Menu,
  connection: Promise<Connection | undefined>,
): Intake {
  const { client, chats, report, signal } = receiver;

  const placeOf = ({ chat, is_topic_message, message_thread_id }: WirePlaced): Place => ({
    chat: chats.firstId(String(chat.id)),
    // A reply chain has a thread id too, but only a topic is a conversation of its own.
    ...(is_topic_message && message_thread_id && { thread: String(message_thread_id) }),
  });

  const translate = (message: WireMessage, me: Me): InboundMessage | undefined =>
    toInbound(message, (id) => chats.messageId(String(message.chat.id), id), me);

  /** Tries once before any retry, because a stopped channel must still know which chats are its. */
  const withNotes = (work: () => Promise<void>): Promise<void> =>
    work().catch(async (error: unknown) => {
      await retryStore(receiver, work);
      if (signal.aborted) throw error;
    });

  async function takeMessage(wire: WireMessage): Promise<boolean> {
    const chat = String(wire.chat.id);
    const { migrate_from_chat_id: from, migrate_to_chat_id: to } = wire;
    const connected = await connection;
    await withNotes(() =>
      from || to
        ? chats.migrateIfListed(String(from ?? chat), String(to ?? chat))
        : chats.refresh(chat),
    );
    const place = placeOf(wire);
    const isListed = chats.settings(place) !== undefined;
    const message = connected && translate(wire, connected.me);
    if (connected && !message) {
      // A service message, such as that the bot was added, tells the operator the chat's id.
      if (!isListed && !signal.aborted) connected.inbox.unlisted(place);
      return false;
    }
    if (!connected || !message || signal.aborted) {
      if (isListed) throw new Error(STOPPED);
      return false;
    }
    if (!isListed) message.text = withoutStart(message.text, connected.me);
    const isOurs = await storeMessage(connected.inbox, { place, message, isListed });
    if (isOurs && chats.settings(place)) menu.heardFrom(chat);
    return isOurs;
  }

  /** Always resolves to `false`, because the bot's other handlers get each edit too. */
  async function takeEdit(wire: WireMessage): Promise<false> {
    // A live location is edited every few seconds. The edit that ends it is no longer live.
    if (isLiveLocation(wire)) return false;
    const connected = await connection;
    await withNotes(() => chats.refresh(String(wire.chat.id)));
    if (!chats.settings(placeOf(wire))) return false;
    if (!connected || signal.aborted) throw new Error(STOPPED);
    const message = translate(wire, connected.me);
    const editedAt = wire.edit_date === undefined ? Date.now() : wire.edit_date * 1000;
    if (message) await connected.inbox.edited(placeOf(wire), message, editedAt);
    return false;
  }

  async function takePress({ id, from, data: value, message }: WirePress): Promise<boolean> {
    const inbox = (await connection)?.inbox;
    await withNotes(() => chats.refresh(String(message.chat.id)));
    const place = placeOf(message);
    if (!inbox || !chats.settings(place)) return false;
    const { accepted, text } = await passPress(receiver, inbox, { place, by: person(from), value });

    async function showVerdict(): Promise<void> {
      const post = { chat_id: message.chat.id, message_id: message.message_id };
      if (accepted) await client.call("editMessageReplyMarkup", post, anything);
      const answer = { callback_query_id: id, text: [...text].slice(0, MAX_PRESS_ANSWER).join("") };
      await client.call("answerCallbackQuery", answer, anything);
    }
    // The press has had its effect, so the next update need not wait for the verdict to show.
    void showVerdict();
    return true;
  }

  return async (update) => {
    const given = update.message ?? update.edited_message;
    if (given === undefined) {
      const press = pressSchema.safeParse(update.callback_query);
      return press.success && takePress(press.data);
    }
    const message = messageSchema.safeParse(given);
    if (message.success) return (update.message ? takeMessage : takeEdit)(message.data);
    const field = message.error.issues[0]?.path.join(".");
    report({
      level: "warn",
      event: "telegram-unreadable-update",
      message: `Update ${update.update_id} was passed over: its "${field}" is not as the Bot API describes it.`,
    });
    return false;
  };
}

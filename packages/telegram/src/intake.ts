import type { InboundMessage, Inbox, Place, Reporter } from "@turnkeeper/core/adapter";
import { backoff } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import type { Chats } from "./chats.js";
import { anything, type Client } from "./client.js";
import type { Me } from "./identity.js";
import { isLiveLocation } from "./inbound/attachments.js";
import { withoutStart } from "./inbound/calls.js";
import { toInbound } from "./inbound/message.js";
import { person } from "./inbound/names.js";
import type { Menu } from "./menu.js";
import {
  messageSchema,
  pressSchema,
  type WireMessage,
  type WirePlaced,
  type WirePress,
} from "./wire.js";

/** What the parts of a listening channel share. */
export interface Listening {
  client: Client;
  chats: Chats;
  menu: Menu;
  report: Reporter;
  stopped: AbortSignal;
}

export interface Connection {
  me: Me;
  inbox: Inbox;
}

export interface Incoming {
  update_id: number;
  message?: unknown;
  edited_message?: unknown;
  callback_query?: unknown;
}

/**
 * Resolves to whether the update is ours alone. Rejects only if a message or an edit of ours was
 * not stored.
 */
export type Intake = (update: Incoming) => Promise<boolean>;

const MAX_PRESS_ANSWER = 200;
const STOPPED = "The Telegram channel has stopped.";

export function createIntake(
  listening: Listening,
  connection: Promise<Connection | undefined>,
): Intake {
  const { client, chats, menu, report, stopped } = listening;

  const placeOf = ({ chat, is_topic_message, message_thread_id }: WirePlaced): Place => ({
    chat: chats.home(String(chat.id)),
    // A reply chain has a thread id too.
    ...(is_topic_message && message_thread_id && { thread: String(message_thread_id) }),
  });

  const translate = (message: WireMessage, me: Me): InboundMessage | undefined =>
    toInbound(message, (id) => chats.messageId(String(message.chat.id), id), me);

  /** A message from a chat that is not listed is ours only if it pairs, or lists the chat. */
  async function offer({ inbox, me }: Connection, message: WireMessage): Promise<boolean> {
    const [place, inbound] = [placeOf(message), translate(message, me)];
    const offered = inbound && { ...inbound, text: withoutStart(inbound.text, me) };
    if (!offered || !(await inbox.offer?.(place, offered))) {
      inbox.unlisted(place);
      return false;
    }
    if (chats.settings(place)) menu.heardFrom(String(message.chat.id));
    return true;
  }

  async function takeMessage(message: WireMessage): Promise<boolean> {
    const chat = String(message.chat.id);
    const { migrate_from_chat_id: from, migrate_to_chat_id: to } = message;
    const connected = await connection;
    await persist(listening, () =>
      from || to
        ? chats.moveIfListed(String(from ?? chat), String(to ?? chat))
        : chats.lookUp(chat),
    );
    if (!chats.settings(placeOf(message))) {
      return connected !== undefined && !stopped.aborted && offer(connected, message);
    }
    const inbound = connected && translate(message, connected.me);
    if (connected && !inbound) return false;
    if (!inbound || stopped.aborted) throw new Error(STOPPED);
    await connected.inbox.receive(placeOf(message), inbound);
    menu.heardFrom(chat);
    return true;
  }

  /** The bot's other handlers get each edit too. */
  async function takeEdit(message: WireMessage): Promise<false> {
    // A live location is edited every few seconds. The edit that ends it is no longer live.
    if (isLiveLocation(message)) return false;
    const chat = String(message.chat.id);
    const connected = await connection;
    await persist(listening, () => chats.lookUp(chat));
    if (!chats.settings(placeOf(message))) return false;
    if (!connected || stopped.aborted) throw new Error(STOPPED);
    const inbound = translate(message, connected.me);
    const editedAt = message.edit_date === undefined ? Date.now() : message.edit_date * 1000;
    if (inbound) await connected.inbox.edited?.(placeOf(message), inbound, editedAt);
    return false;
  }

  async function takePress({ id, from, data, message }: WirePress): Promise<boolean> {
    const inbox = (await connection)?.inbox;
    await persist(listening, () => chats.lookUp(String(message.chat.id)));
    if (!inbox || !chats.settings(placeOf(message))) return false;
    const { accepted, text } = await inbox
      .press(placeOf(message), person(from), data)
      .catch((error: unknown) => {
        const message = `A button press was not recorded: ${client.describe(error)}`;
        report({ level: "warn", event: "telegram-press-failed", message });
        return { accepted: false, text: "That did not go through. Please press again." };
      });
    // The press has had its effect, so the next update need not wait for these.
    const target = { chat_id: message.chat.id, message_id: message.message_id };
    const answer = { callback_query_id: id, text: [...text].slice(0, MAX_PRESS_ANSWER).join("") };
    void Promise.resolve(accepted && client.call("editMessageReplyMarkup", target, anything)).then(
      () => client.call("answerCallbackQuery", answer, anything),
    );
    return true;
  }

  return async (update: Incoming): Promise<boolean> => {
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

/** Repeats work on the notes while the store fails, as the inbox does for a message. */
export async function persist(
  { client, report, stopped }: Listening,
  work: () => Promise<void>,
): Promise<void> {
  for (let failures = 1; ; failures += 1) {
    try {
      return await work();
    } catch (error) {
      if (stopped.aborted) throw error;
      const message = `The store failed, so Telegram updates wait: ${client.describe(error)}`;
      if (failures === 1) report({ level: "warn", event: "telegram-notes-failed", message });
      await pause(backoff(failures), stopped);
    }
  }
}

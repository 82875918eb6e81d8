import type { Place } from "@turnkeeper/core";
import { parseOptions } from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Post } from "../chat.js";
import type { Formatted, Key } from "./rules.js";
import type { TelegramOptions, Wire } from "./types.js";

export interface Chat {
  wire: { id: number; type: "private" | "group" | "supergroup" } & Wire;
  lastMessageId: number;
  messages: Map<string, Wire>;
  /** The bot's own messages. */
  sent: Map<string, Sent>;
  topics: Set<string>;
  botIsAdmin: boolean;
  migratedTo?: number;
}

export interface Sent extends Formatted {
  keys: Key[];
  post: Post;
}

export interface MenuEntry {
  command: string;
  description: string;
}

/** All that the stand-in's Telegram knows, apart from the queue of updates. */
export interface World {
  me: { id: number; is_bot: true; first_name: string; username: string };
  token: string;
  privacyMode: boolean;
  localDir: string | undefined;
  chats: Map<string, Chat>;
  /** A `Post` never changes: an edit puts a new one in `Sent`. */
  everySent: Set<Sent>;
  sentByPlace: Map<string, Set<Sent>>;
  typings: Map<string, number>;
  files: Map<string, Uint8Array>;
  /** The command menus, keyed by the scope's `type`, or by `type:chat`. */
  menus: Map<string, MenuEntry[]>;
  /** For each callback query, the function that waits for the bot's answer. */
  presses: Map<string, (text: string) => void>;
}

const optionsSchema = z.strictObject({
  botId: z.int().default(7_000_000_001),
  handle: z.string().default("turnkeeper_bot"),
  privacyMode: z.boolean().default(false),
  localDir: z.string().optional(),
});

export function createWorld(options: TelegramOptions): World {
  const { botId, handle, privacyMode, localDir } = parseOptions(
    "startTelegram",
    optionsSchema,
    options,
  );
  return {
    me: { id: botId, is_bot: true, first_name: "Turnkeeper", username: handle },
    token: `${botId}:stand-in-token-of-no-real-bot`,
    privacyMode,
    localDir,
    chats: new Map(),
    everySent: new Set(),
    sentByPlace: new Map(),
    typings: new Map(),
    files: new Map(),
    menus: new Map(),
    presses: new Map(),
  };
}

export const placeKey = ({ chat, thread }: Place): string => `${chat}/${thread ?? ""}`;

export function addChat(world: World, type: Chat["wire"]["type"], name: string): Place {
  const number = 1001 + world.chats.size;
  const id = { private: number, group: -4e9 - number, supergroup: -1002e9 - number }[type];
  world.chats.set(String(id), {
    wire: { id, type, [type === "private" ? "first_name" : "title"]: name },
    lastMessageId: 0,
    messages: new Map(),
    sent: new Map(),
    topics: new Set(),
    botIsAdmin: false,
  });
  return { chat: String(id) };
}

export function chatAt(world: World, place: Place): Chat {
  const chat = world.chats.get(place.chat);
  if (chat && (place.thread === undefined || chat.topics.has(place.thread))) return chat;
  throw new Error(
    `The stand-in has no ${placeKey(place)}. Make it with person(), group() or thread().`,
  );
}

/** Adds a message to its chat, with the thread and reply fields that Telegram would give it. */
export function addMessage(world: World, place: Place, fields: Wire, replyTo?: string): Wire {
  const chat = chatAt(world, place);
  // In a topic, a message that replies to nothing seems to reply to the topic's creation.
  const parent = chat.messages.get(replyTo ?? "") ?? chat.messages.get(place.thread ?? "");
  chat.lastMessageId += 1;
  const message: Wire = {
    message_id: chat.lastMessageId,
    date: Math.floor(Date.now() / 1000),
    chat: chat.wire,
  };
  if (parent) message.reply_to_message = { ...parent, reply_to_message: undefined };
  if (place.thread !== undefined) {
    Object.assign(message, { message_thread_id: Number(place.thread), is_topic_message: true });
  } else if (parent && chat.wire.type === "supergroup") {
    message.message_thread_id = parent.message_thread_id ?? parent.message_id;
  }
  chat.messages.set(String(chat.lastMessageId), Object.assign(message, fields));
  return message;
}

export function removeMessage(world: World, chat: Chat, id: string): void {
  const sent = chat.sent.get(id);
  chat.messages.delete(id);
  chat.sent.delete(id);
  if (!sent) return;
  world.everySent.delete(sent);
  world.sentByPlace.get(placeKey(sent.post.place))?.delete(sent);
}

/** Keeps bytes for `getFile`, and gives the fields that every kind of file has. */
export function addFile(world: World, bytes: Uint8Array): Wire {
  const id = `file${world.files.size + 1}`;
  world.files.set(id, bytes);
  return { file_id: id, file_unique_id: `unique-${id}`, file_size: bytes.length };
}

export function menuAt(world: World, place: Place | undefined): MenuEntry[] {
  const kind = place && chatAt(world, place).wire.type === "private" ? "private" : "group";
  const scopes = place ? [`chat:${place.chat}`, `all_${kind}_chats`, "default"] : ["default"];
  return scopes.map((scope) => world.menus.get(scope) ?? []).find((menu) => menu.length > 0) ?? [];
}

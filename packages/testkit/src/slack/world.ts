import type { Place } from "@turnkeeper/core";
import { createWatch, type Watch } from "../watch.js";

export type Json = Record<string, unknown>;

/** What Slack answers with HTTP 200 and `ok: false`. */
export class Refusal extends Error {
  readonly details: Json;

  constructor(code: string, details: Json = {}) {
    super(code);
    this.details = details;
  }
}

export interface StoredFile {
  id: string;
  name: string;
  mimeType: string;
  data: Uint8Array;
}

export interface Message {
  room: Room;
  ts: string;
  thread?: string | undefined;
  user: string;
  /** The text in Slack's markup. */
  text: string;
  /** The text before each edit. */
  earlier: string[];
  blocks: Json[];
  files: StoredFile[];
  metadata?: unknown;
  /** Further fields of the message's payload. */
  fields: Json;
  pinged: string[];
}

export interface Room {
  id: string;
  /** The person of a direct chat. */
  person?: string | undefined;
  hasBot: boolean;
  /** Oldest first, with the replies of every thread. */
  messages: Message[];
}

export interface World {
  url: string;
  readonly watch: Watch;
  readonly bot: { id: string; handle: string };
  readonly names: Map<string, string>;
  readonly rooms: Map<string, Room>;
  readonly files: Map<string, StoredFile>;
  nextId(prefix: string): string;
  nextTs(): string;
}

export function createWorld(): World {
  let [ids, micros] = [0, 0];
  const bot = { id: "U0BOT00000", handle: "keeper" };
  return {
    url: "",
    watch: createWatch(),
    bot,
    names: new Map([[bot.id, bot.handle]]),
    rooms: new Map(),
    files: new Map(),
    nextId: (prefix) => `${prefix}0A${String(++ids).padStart(7, "0")}`,
    nextTs(): string {
      micros = Math.max(micros + 1, Date.now() * 1000 + 1);
      return String(micros).replace(/(?=\d{6}$)/, ".");
    },
  };
}

export function addRoom(world: World, person?: string): Room {
  const room = { id: world.nextId(person ? "D" : "C"), person, hasBot: true, messages: [] };
  world.rooms.set(room.id, room);
  return room;
}

/** The room with this id, or the direct chat of the person with this id. */
export function roomOf(world: World, id = ""): Room {
  const room = world.rooms.get(id) ?? [...world.rooms.values()].find(({ person }) => person === id);
  if (!room) throw new Refusal("channel_not_found");
  return room;
}

export function joinedRoom(world: World, id: string | undefined): Room {
  const room = roomOf(world, id);
  if (!room.hasBot) throw new Refusal("not_in_channel");
  return room;
}

export function messageIn(room: Room, ts: string | undefined, code = "message_not_found"): Message {
  const message = room.messages.findLast((it) => it.ts === ts);
  if (!message) throw new Refusal(code);
  return message;
}

export const placeOf = ({ room, thread }: Pick<Message, "room" | "thread">): Place => ({
  chat: room.person ?? room.id,
  ...(thread && { thread }),
});

export function addMessage(
  world: World,
  given: Pick<Message, "room" | "user"> & Partial<Message>,
): Message {
  const blank = { text: "", earlier: [], blocks: [], files: [], fields: {}, pinged: [] };
  const message = { ...blank, ts: world.nextTs(), ...given };
  message.room.messages.push(message);
  return message;
}

export const repliesTo = ({ room, ts }: Message): Message[] =>
  room.messages.filter(({ thread }) => thread === ts);

export const filePayload = ({ url }: World, { id, name, mimeType, data }: StoredFile): Json => ({
  id,
  name,
  mimetype: mimeType,
  size: data.length,
  mode: "hosted",
  url_private: `${url}/files/${id}`,
});

export function messagePayload(world: World, message: Message): Json {
  const { ts, thread, user, text, blocks, files, fields } = message;
  const replies = thread ? [] : repliesTo(message);
  const summary = { thread_ts: ts, reply_count: replies.length, latest_reply: replies.at(-1)?.ts };
  return {
    type: "message",
    ts,
    user,
    text,
    ...(user === world.bot.id && { bot_id: "B0BOT00000" }),
    ...(thread && { thread_ts: thread }),
    ...(replies.length > 0 && summary),
    ...(blocks.length > 0 && { blocks }),
    ...(files.length > 0 && {
      subtype: "file_share",
      files: files.map((it) => filePayload(world, it)),
    }),
    ...fields,
  };
}

export const escapeText = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const unescapeText = (text: string): string =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

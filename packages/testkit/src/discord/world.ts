import type { Place } from "@turnkeeper/core";
import { createWatch, type Watch } from "../watch.js";
import type { DiscordPermission } from "./types.js";

export type Json = Record<string, unknown>;

export interface User {
  id: string;
  username: string;
  global_name: string | null;
  discriminator: string;
  avatar: null;
  bot: boolean;
}

export interface Room {
  id: string;
  place: Place;
  /** Set in a direct chat. */
  recipient?: User;
  /** Set in a thread. */
  parent?: Room;
  name?: string | undefined;
  owner?: User | undefined;
  isPrivate?: boolean | undefined;
  isForum?: boolean;
  isCategory?: boolean;
  /** The id of a channel's category. */
  category?: string | undefined;
  archivedAt?: number | undefined;
  denied: readonly DiscordPermission[];
  /** Oldest first. */
  messages: Message[];
  lastMessageId: string | null;
  typings: number;
}

export interface Message {
  id: string;
  room: Room;
  author: User;
  content: string;
  earlier: string[];
  replyTo?: string | undefined;
  files: { id: string; name: string; mimeType: string; data: Uint8Array }[];
  rows: { type: 1; components: { label: string; custom_id: string }[] }[];
  pinged: string[];
  fields: Json;
  flags: number;
  editedAt?: number;
  forward?: boolean | undefined;
  /** The message that a thread began from. Only the line that opens the thread has this. */
  starter?: Message;
}

/** One server and the direct chats of one bot. */
export interface World {
  readonly token: string;
  readonly bot: User;
  readonly guild: string;
  readonly botRole: string;
  readonly messageContent: boolean;
  readonly users: Map<string, User>;
  readonly roles: Map<string, string>;
  /** The roles of each member that has any. */
  readonly memberRoles: Map<string, readonly string[]>;
  readonly rooms: Map<string, Room>;
  readonly watch: Watch;
  url: string;
  linkSignature: number;
  nextId(): string;
}

const DISCORD_EPOCH = 1_420_070_400_000n;

export const timeOf = (id: string): number => Number((BigInt(id) >> 22n) + DISCORD_EPOCH);

export const makeUser = (id: string, name: string, bot: boolean): User => ({
  id,
  username: name.toLowerCase(),
  global_name: bot ? null : name,
  discriminator: "0",
  avatar: null,
  bot,
});

export function createWorld(token: string, messageContent: boolean): World {
  let last = 0n;
  const nextId = (): string => {
    const now = (BigInt(Date.now()) - DISCORD_EPOCH) << 22n;
    last = (now > last ? now : last) + 1n;
    return String(last);
  };
  const bot = makeUser(nextId(), "keeper", true);
  const [guild, botRole] = [nextId(), nextId()];
  return {
    token,
    bot,
    guild,
    botRole,
    messageContent,
    users: new Map([[bot.id, bot]]),
    roles: new Map([
      [guild, "@everyone"],
      [botRole, "Keeper App"],
    ]),
    memberRoles: new Map([[bot.id, [botRole]]]),
    rooms: new Map(),
    watch: createWatch(),
    url: "",
    linkSignature: 1,
    nextId,
  };
}

export function addRoom(
  world: World,
  kind: Pick<
    Room,
    "parent" | "recipient" | "name" | "owner" | "isPrivate" | "isForum" | "isCategory" | "category"
  >,
  id: string = world.nextId(),
): Room {
  const place = kind.parent
    ? { chat: kind.parent.id, thread: id }
    : { chat: kind.recipient?.id ?? id };
  const room = { ...kind, id, place, denied: [], messages: [], lastMessageId: null, typings: 0 };
  world.rooms.set(id, room);
  return room;
}

export function roomAt(world: World, place: Place): Room {
  const id = place.thread ?? place.chat;
  const room = world.rooms.get(id);
  if (room) return room;
  const recipient = world.users.get(id);
  if (!recipient) throw new Error(`No place ${id}. Create it with person(), group() or thread().`);
  const direct = [...world.rooms.values()].find((other) => other.recipient === recipient);
  return direct ?? addRoom(world, { recipient });
}

export const may = (room: Room, permission: DiscordPermission): boolean =>
  !(room.parent ?? room).denied.includes(permission);

export const findMessage = (room: Room, id: unknown): Message | undefined =>
  room.messages.findLast((message) => message.id === id);

export function addMessage(
  world: World,
  room: Room,
  given: Pick<Message, "author" | "content"> & Partial<Message>,
): Message {
  const blank = { earlier: [], files: [], rows: [], pinged: [], fields: {}, flags: 0 };
  const opensPost = room.parent?.isForum && room.lastMessageId === null;
  const message = { ...blank, ...given, id: opensPost ? room.id : world.nextId(), room };
  room.messages.push(message);
  room.lastMessageId = message.id;
  room.archivedAt = undefined;
  return message;
}

export function removeMessage(message: Message): void {
  const { messages } = message.room;
  messages.splice(messages.indexOf(message), 1);
}

/** Discord finds no mention inside code. */
export function mentionsIn(content: string): { users: string[]; roles: string[]; all: boolean } {
  const prose = content.replace(/```.*?```|`[^`]+`/gs, " ");
  const ids = (pattern: RegExp): string[] => [...new Set(prose.match(pattern))];
  return {
    users: ids(/(?<=<@!?)\d+(?=>)/g),
    roles: ids(/(?<=<@&)\d+(?=>)/g),
    all: /@everyone|@here/.test(prose),
  };
}

import {
  type Access,
  type ChatSettings,
  createAccess,
  type Inbox,
  type Place,
  type Reporter,
} from "@turnkeeper/core/adapter";
import type { Settings } from "./options.js";

/**
 * The access list, and the groups that became supergroups. Such a group gets a new id and its
 * message ids start again, but its conversation stays at its first id, its "home".
 */
export interface Chats {
  /** Its lists have the ids as they were given. */
  access: Omit<Access, "settings">;
  /** The chats that are listed now, also from the chat. A function names none in advance. */
  ids(): string[] | undefined;
  /** Those of whichever of the chat's ids is listed, under the id that was asked for. */
  settings(place: Place): ChatSettings | undefined;
  home(chat: string): string;
  /** The id by which Telegram knows the chat now. */
  current(chat: string): string;
  /** Our id for a message that Telegram has in `chat`. */
  messageId(chat: string, telegramId: number): string;
  /** The reverse, unless the message stayed behind in the old group or is none of Telegram's. */
  telegramId(chat: string, messageId: string | undefined): number | undefined;
  open(inbox: Inbox): Promise<void>;
  /** Learns whether another machine has seen a listed group move to `chat`. */
  lookUp(chat: string): Promise<void>;
  /** Takes effect at once, and resolves when it is durable. */
  move(from: string, to: string): Promise<void>;
  /** As `move`, but nothing is kept of a group that is not listed. Listed later, it starts afresh. */
  moveIfListed(from: string, to: string): Promise<void>;
}

const NOTE = "migrated:";
const MOVED = "s";
const LOOK_UP_EVERY_MS = 60_000;

const isSupergroup = (chat: string): boolean => Number(chat) < -1e12;
const isBasicGroup = (chat: string): boolean => Number(chat) < 0 && !isSupergroup(chat);

export function createChats(options: Settings, report: Reporter): Chats {
  let inbox: Inbox | undefined;
  let isFunction = typeof options.chats === "function";
  const access = createAccess(options, report, () => inbox?.allowed?.());
  const { setAccess } = access;
  access.setAccess = (lists): void => {
    setAccess(lists);
    isFunction = typeof lists.chats === "function";
  };
  const newIds = new Map<string, string>();
  const oldIds = new Map<string, string>();
  const lookedUpAt = new Map<string, number>();

  const home = (chat: string): string => oldIds.get(chat) ?? chat;
  const current = (chat: string): string => newIds.get(chat) ?? chat;
  const ids = (): string[] | undefined =>
    isFunction ? undefined : [...access.chats.map(({ id }) => id), ...(inbox?.allowed?.() ?? [])];
  // A function may list any chat later, so then every move matters.
  const mayBeListed = (chat: string): boolean => ids()?.includes(chat) ?? true;
  const anyCanMove = (): boolean => ids()?.some(isBasicGroup) ?? true;

  function settings(place: Place): ChatSettings | undefined {
    const [now, first] = [current(place.chat), home(place.chat)];
    if (now === first) return access.settings(place);
    const found =
      access.settings({ ...place, chat: now }) ?? access.settings({ ...place, chat: first });
    return found && { ...found, id: place.chat };
  }

  function learn(from: string, to: string): void {
    newIds.set(from, to);
    oldIds.set(to, from);
  }

  async function load(): Promise<void> {
    const moves = (await inbox?.notes.list(NOTE)) ?? [];
    for (const [key, to] of moves) learn(key.slice(NOTE.length), to);
  }

  async function move(from: string, to: string): Promise<void> {
    learn(from, to);
    await inbox?.notes.set(NOTE + from, to);
  }

  return {
    access,
    ids,
    settings,
    home,
    current,
    messageId: (chat: string, id: number): string => `${oldIds.has(chat) ? MOVED : ""}${id}`,
    telegramId(chat: string, messageId = ""): number | undefined {
      const [, mark, id] = /^(\D*)(\d+)$/.exec(messageId) ?? [];
      return mark === (oldIds.has(current(chat)) ? MOVED : "") ? Number(id) : undefined;
    },
    async open(given: Inbox): Promise<void> {
      inbox = given;
      await load();
    },
    async lookUp(chat: string): Promise<void> {
      if (!isSupergroup(chat) || oldIds.has(chat)) return;
      if (Date.now() - (lookedUpAt.get(chat) ?? 0) < LOOK_UP_EVERY_MS) return;
      if (!(anyCanMove() || mayBeListed(chat))) return;
      await load();
      lookedUpAt.set(chat, Date.now());
    },
    move,
    async moveIfListed(from: string, to: string): Promise<void> {
      if (mayBeListed(from) || mayBeListed(to)) await move(from, to);
    },
  };
}

import type { AccessLists } from "@turnkeeper/channel-kit";
import type { ChatSettings, Inbox, Place } from "@turnkeeper/core/adapter";

/**
 * The access list, seen through Telegram's migrations. A group that becomes a supergroup gets a new
 * id and its message ids start again, but its conversation stays under its first id.
 */
export interface Chats {
  /** The ids of the listed chats, or `undefined` if a function lists them. */
  ids(): string[] | undefined;
  /** The settings of whichever of the chat's ids is listed, under the id that was asked for. */
  settings(place: Place): ChatSettings | undefined;
  firstId(chat: string): string;
  /** The id by which Telegram knows the chat now. */
  currentId(chat: string): string;
  /** Our id for a message that Telegram has in `chat`. */
  messageId(chat: string, telegramId: number): string;
  /** Telegram's id for one of ours, unless the message stayed behind in the old group. */
  telegramId(chat: string, messageId: string | undefined): number | undefined;
  loadMigrations(): Promise<void>;
  /** Learns whether another machine has seen a listed group migrate to `chat`. */
  refresh(chat: string): Promise<void>;
  /** Takes effect at once, and resolves when the migration is stored. */
  migrate(from: string, to: string): Promise<void>;
  /** As `migrate`, but stores nothing about a group that is not listed. */
  migrateIfListed(from: string, to: string): Promise<void>;
}

const MIGRATION_NOTE = "migrated:";
/** Sets the message ids of a supergroup apart from those of the group that it was before. */
const SUPERGROUP_PREFIX = "s";
const REFRESH_EVERY_MS = 60_000;

export const isGroup = (chat: string): boolean => chat.startsWith("-");
const isSupergroup = (chat: string): boolean => Number(chat) < -1e12;
const isBasicGroup = (chat: string): boolean => isGroup(chat) && !isSupergroup(chat);

export function createChats(access: AccessLists, inbox: () => Inbox | undefined): Chats {
  const newIds = new Map<string, string>();
  const oldIds = new Map<string, string>();
  const refreshedAt = new Map<string, number>();

  const firstId = (chat: string): string => oldIds.get(chat) ?? chat;
  const currentId = (chat: string): string => newIds.get(chat) ?? chat;
  const prefixOf = (chat: string): string => (oldIds.has(chat) ? SUPERGROUP_PREFIX : "");
  const ids = (): string[] | undefined => (access.isFunction() ? undefined : access.ids());
  // A function may list any chat later, so then every migration matters.
  const mayBeListed = (chat: string): boolean => ids()?.includes(chat) ?? true;
  const anyCanMigrate = (): boolean => ids()?.some(isBasicGroup) ?? true;

  function settings(place: Place): ChatSettings | undefined {
    const [current, first] = [currentId(place.chat), firstId(place.chat)];
    if (current === first) return access.settings(place);
    const found =
      access.settings({ ...place, chat: current }) ?? access.settings({ ...place, chat: first });
    return found && { ...found, id: place.chat };
  }

  function remember(from: string, to: string): void {
    newIds.set(from, to);
    oldIds.set(to, from);
  }

  async function loadMigrations(): Promise<void> {
    const notes = (await inbox()?.notes.list(MIGRATION_NOTE)) ?? [];
    for (const [key, to] of notes) remember(key.slice(MIGRATION_NOTE.length), to);
  }

  async function migrate(from: string, to: string): Promise<void> {
    remember(from, to);
    await inbox()?.notes.set(MIGRATION_NOTE + from, to);
  }

  return {
    ids,
    settings,
    firstId,
    currentId,
    messageId: (chat: string, id: number): string => `${prefixOf(chat)}${id}`,
    telegramId(chat: string, messageId = ""): number | undefined {
      const [, prefix, id] = /^(\D*)(\d+)$/.exec(messageId) ?? [];
      return prefix === prefixOf(currentId(chat)) ? Number(id) : undefined;
    },
    loadMigrations,
    async refresh(chat: string): Promise<void> {
      if (!isSupergroup(chat) || oldIds.has(chat)) return;
      if (Date.now() - (refreshedAt.get(chat) ?? 0) < REFRESH_EVERY_MS) return;
      if (!(anyCanMigrate() || mayBeListed(chat))) return;
      await loadMigrations();
      refreshedAt.set(chat, Date.now());
    },
    migrate,
    async migrateIfListed(from: string, to: string): Promise<void> {
      if (mayBeListed(from) || mayBeListed(to)) await migrate(from, to);
    },
  };
}

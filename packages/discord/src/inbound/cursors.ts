import type { Place } from "@turnkeeper/core/adapter";
import type { ChannelRef } from "../api/directory.js";
import { isAfter } from "../api/snowflake.js";
import type { Context } from "./context.js";

// Each note's key is one of these prefixes and an id. Each value is a message id, or an id made
// from a time. Stores hold the keys, so they cannot be renamed.

/** Where a chat's history begins for the bot. Older messages are never answered. */
const START = "read:from:";
/** When a server or a category was first listed, which is the start of the channels under it. */
const GROUP_START = "read:under:";
/** The chat was not listed up to here, whatever an earlier start or cursor says. */
const UNLISTED_UNTIL = "read:floor:";
/** The inbox has every message of this channel up to here. */
const CURSOR = "read:to:";
/** Each channel that the bot could view in this server or category at this time has a start. */
const GROUP_SCANNED = "read:surveyed:";

/** How far each channel has been read. The notes are cached, so make new cursors for each session. */
export interface Cursors {
  /** The chats that have ever been listed. */
  chats(): Promise<string[]>;
  startOf(chat: string): Promise<string | undefined>;
  /** Gives a listed id its start, unless it has one. */
  start(chat: string, after: string): Promise<void>;
  /** As `start`, for a place. A channel that was always under its listed group gets the group's. */
  startPlace(place: Place, after: string): Promise<void>;
  /** For a place that became listed just now: no message up to `id` will be read. */
  skipTo(place: Place, id: string): Promise<void>;
  /** For a place that is not listed: if it once was and is again, no message up to `id` will be read. */
  skipUnlisted(place: Place, id: string): Promise<void>;
  setScanned(group: string, id: string): Promise<void>;
  /** The id after which a channel is unread, or nothing if its chat has no start. */
  get(channel: ChannelRef): Promise<string | undefined>;
  advance(channel: ChannelRef, id: string): Promise<void>;
}

export function createCursors({ inbox, access }: Context, signal?: AbortSignal): Cursors {
  let cache: Map<string, string> | undefined;

  async function notes(): Promise<Map<string, string>> {
    const loaded = cache ?? (await inbox.notes.list("read:"));
    cache ??= loaded;
    return cache;
  }

  async function set(key: string, value: string): Promise<void> {
    // After the session, another machine may be reading the channel, and owns its cursor.
    signal?.throwIfAborted();
    await inbox.notes.set(key, value);
    cache?.set(key, value);
  }

  /** A thread that is listed by its own id has its own start. */
  const chatOf = (place: Place): string =>
    place.thread && access.settings(place)?.id === place.thread ? place.thread : place.chat;

  async function setOnce(key: string, value: string): Promise<void> {
    if (!(await notes()).has(key)) await set(key, value);
  }

  async function get({ id, place }: ChannelRef): Promise<string | undefined> {
    const all = await notes();
    const chat = chatOf(place);
    const cursor = all.get(CURSOR + id) ?? all.get(START + chat);
    const unlistedUntil = all.get(UNLISTED_UNTIL + chat);
    return unlistedUntil && cursor && isAfter(unlistedUntil, cursor) ? unlistedUntil : cursor;
  }

  return {
    get,
    chats: async () =>
      [...(await notes()).keys()].flatMap((key) =>
        key.startsWith(START) ? key.slice(START.length) : [],
      ),
    startOf: async (chat) => (await notes()).get(START + chat),
    async start(id: string, after: string): Promise<void> {
      if (!access.isFunction()) await setOnce(GROUP_START + id, after);
      await setOnce(START + id, after);
    },
    async startPlace(place: Place, after: string): Promise<void> {
      const all = await notes();
      const chat = chatOf(place);
      const entry = access.settings(place)?.id;
      // A channel that is older than the last scan, and was not found by it, has been moved or
      // opened to the bot since. What was said there before was not for the bot.
      const wasAlwaysUnder = isAfter(chat, all.get(GROUP_SCANNED + entry) ?? "0");
      await setOnce(START + chat, (wasAlwaysUnder && all.get(GROUP_START + entry)) || after);
    },
    async skipTo(place: Place, id: string): Promise<void> {
      await setOnce(START + chatOf(place), id);
      await set(UNLISTED_UNTIL + chatOf(place), id);
    },
    async skipUnlisted({ chat, thread }: Place, id: string): Promise<void> {
      const all = await notes();
      for (const one of thread ? [chat, thread] : [chat]) {
        const key = UNLISTED_UNTIL + one;
        if (all.has(START + one) && isAfter(id, all.get(key) ?? "0")) await set(key, id);
      }
    },
    setScanned: (group, id) => set(GROUP_SCANNED + group, id),
    async advance(channel: ChannelRef, id: string): Promise<void> {
      const cursor = await get(channel);
      if (cursor !== undefined && isAfter(id, cursor)) await set(CURSOR + channel.id, id);
    },
  };
}

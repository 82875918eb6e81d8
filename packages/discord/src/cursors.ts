import type { Link } from "./link.js";
import type { Room } from "./rooms.js";
import { isAfter } from "./snowflake.js";

/** Where a chat's history begins for us, so that what is older is never answered. */
const START = "read:from:";
/** The inbox has every message of this room up to here. */
const CURSOR = "read:to:";
/** The inbox has this thread's title and starter. */
const OPENED = "read:opened:";

/** How far each room has been read. These are notes, cached for one term as the leader. */
export interface Cursors {
  /** The chats that have ever been listed. */
  chats(): Promise<string[]>;
  /** Gives a chat its start, unless it has one. */
  start(chat: string, after: string): Promise<void>;
  /** The id after which a room is unread. Nothing if its chat has no start. */
  of(room: Room): Promise<string | undefined>;
  advance(room: Room, id: string): Promise<void>;
  isOpened(thread: string): Promise<boolean>;
  setOpened(thread: string): Promise<void>;
}

export function createCursors({ inbox, settings }: Link, signal?: AbortSignal): Cursors {
  let cache: Map<string, string> | undefined;

  async function notes(): Promise<Map<string, string>> {
    const loaded = cache ?? (await inbox.notes.list("read:"));
    cache ??= loaded;
    return cache;
  }

  async function set(key: string, value: string): Promise<void> {
    signal?.throwIfAborted();
    await inbox.notes.set(key, value);
    cache?.set(key, value);
  }

  async function of({ id, place }: Room): Promise<string | undefined> {
    const all = await notes();
    return all.get(CURSOR + id) ?? all.get(START + (settings(place)?.id ?? place.chat));
  }

  return {
    of,
    chats: async () =>
      [...(await notes()).keys()].flatMap((key) =>
        key.startsWith(START) ? key.slice(START.length) : [],
      ),
    async start(chat: string, after: string): Promise<void> {
      if (!(await notes()).has(START + chat)) await set(START + chat, after);
    },
    async advance(room: Room, id: string): Promise<void> {
      const cursor = await of(room);
      if (cursor !== undefined && isAfter(id, cursor)) await set(CURSOR + room.id, id);
    },
    isOpened: async (thread) => (await notes()).has(OPENED + thread),
    setOpened: (thread) => set(OPENED + thread, "1"),
  };
}

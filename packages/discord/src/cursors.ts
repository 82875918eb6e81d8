import type { Place } from "@turnkeeper/core/adapter";
import type { Link } from "./link.js";
import type { Room } from "./rooms.js";
import { isAfter } from "./snowflake.js";

/** Where a chat's history begins for us, so that what is older is never answered. */
const START = "read:from:";
/** The start of what is under an id. 0.1.0 gave a category a `START`, and never heard it. */
const GROUP_START = "read:under:";
/** The chat was not listed up to here, whatever an earlier start or cursor says. */
const FLOOR = "read:floor:";
/** The inbox has every message of this room up to here. */
const CURSOR = "read:to:";
/** Each channel that the bot could view in this server or category by then has its start. */
const SURVEYED = "read:surveyed:";
/** A `ThreadState`. */
const OPENED = "read:opened:";
/** The channel's questions up to here that have no thread of ours were passed on in place. */
const IN_PLACE = "read:in-place:";

/**
 * `opening`: we made the thread for a question, which the inbox may not have yet. `ours`: it has.
 * `theirs`: somebody else made it, and the inbox has its title and starter.
 */
export type ThreadState = "opening" | "ours" | "theirs";

/** How far each room has been read. These are notes, cached for one term as the leader. */
export interface Cursors {
  /** The chats that have ever been listed. */
  chats(): Promise<string[]>;
  /** Gives a listed id its start, unless it has one. */
  start(chat: string, after: string): Promise<void>;
  /** As `start`, for a listed place. One that was under its server or category all along has theirs. */
  follow(place: Place, after: string): Promise<void>;
  /** For a place that became listed just now: nothing up to `id` is ever read. */
  skipTo(place: Place, id: string): Promise<void>;
  setSurveyed(group: string, id: string): Promise<void>;
  /** The id after which a room is unread. Nothing if its chat has no start. */
  of(room: Room): Promise<string | undefined>;
  advance(room: Room, id: string): Promise<void>;
  thread(id: string): Promise<ThreadState | undefined>;
  setThread(id: string, state: ThreadState): Promise<void>;
  isInPlace(channel: string, message: string): Promise<boolean>;
  setInPlace(channel: string, message: string): Promise<void>;
}

export function createCursors({ inbox, listing }: Link, signal?: AbortSignal): Cursors {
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

  /** A thread that is listed by its own id has its own start. */
  const chatOf = (place: Place): string =>
    place.thread && listing.settings(place)?.id === place.thread ? place.thread : place.chat;

  async function startChat(chat: string, after: string): Promise<void> {
    if (!(await notes()).has(START + chat)) await set(START + chat, after);
  }

  async function of({ id, place }: Room): Promise<string | undefined> {
    const all = await notes();
    const chat = chatOf(place);
    const cursor = all.get(CURSOR + id) ?? all.get(START + chat);
    const floor = all.get(FLOOR + chat);
    return floor && cursor && isAfter(floor, cursor) ? floor : cursor;
  }

  return {
    of,
    async start(id: string, after: string): Promise<void> {
      if (!(await notes()).has(GROUP_START + id) && !listing.isFunction())
        await set(GROUP_START + id, after);
      await startChat(id, after);
    },
    chats: async () =>
      [...(await notes()).keys()].flatMap((key) =>
        key.startsWith(START) ? key.slice(START.length) : [],
      ),
    async follow(place: Place, after: string): Promise<void> {
      const all = await notes();
      const chat = chatOf(place);
      const entry = listing.settings(place)?.id;
      // A channel that is older than the last survey, and was not in it, has been moved or opened
      // to the bot since. What was said there before was not for the bot.
      const wasAlwaysUnder = isAfter(chat, all.get(SURVEYED + entry) ?? "0");
      await startChat(chat, (wasAlwaysUnder && all.get(GROUP_START + entry)) || after);
    },
    async skipTo(place: Place, id: string): Promise<void> {
      await startChat(chatOf(place), id);
      await set(FLOOR + chatOf(place), id);
    },
    setSurveyed: (group, id) => set(SURVEYED + group, id),
    async advance(room: Room, id: string): Promise<void> {
      const cursor = await of(room);
      if (cursor !== undefined && isAfter(id, cursor)) await set(CURSOR + room.id, id);
    },
    async thread(id: string): Promise<ThreadState | undefined> {
      const state = (await notes()).get(OPENED + id);
      return state === undefined || state === "opening" || state === "ours" ? state : "theirs";
    },
    setThread: (id, state) => set(OPENED + id, state),
    isInPlace: async (channel, message) =>
      !isAfter(message, (await notes()).get(IN_PLACE + channel) ?? "0"),
    setInPlace: (channel, message) => set(IN_PLACE + channel, message),
  };
}

import type { InboundMessage } from "@turnkeeper/core/adapter";
import { MessageFlags } from "discord.js";
import type { Cursors } from "./cursors.js";
import { isDenied, unlessDenied } from "./failures.js";
import { pagesAfter } from "./history.js";
import type { Deafness, Link } from "./link.js";
import type { Deletion, Message } from "./message.js";
import { namesFor } from "./names.js";
import { fetchStarter, openingOf } from "./opening.js";
import type { RawChannel } from "./payloads.js";
import { Recent } from "./recent.js";
import { createRoleFetcher } from "./roles.js";
import { type Room, threadRoom } from "./rooms.js";
import { idBefore, isAfter } from "./snowflake.js";
import { createThreads } from "./threads.js";
import { isWritten, translate } from "./translate.js";
import { createLanes, persist } from "./waiting.js";

/**
 * Passes each room's messages, edits and deletions to the inbox in order, and keeps its cursor.
 *
 * Invariant: the inbox has every message up to the cursor. So after a gap, a room's history is
 * read to the end before any live message of that room goes on or moves the cursor.
 */
export interface Intake {
  /** From now on, any room may have messages that the gateway never showed us. */
  gap(): void;
  created(message: Message): Promise<void>;
  updated(message: Message): Promise<void>;
  deleted(deletion: Deletion): Promise<void>;
  /** Reads what the room has missed. `lastId` spares the request when there is nothing. */
  catchUp(room: Room, lastId: string | null | undefined): Promise<void>;
  /** Takes a channel that was made or changed, as it may have come under a listed category, or into view. */
  changed(channel: RawChannel, guild: string): Promise<void>;
  /** Whether a room is listed, by where its channel is now. */
  isListed(room: Room): Promise<boolean>;
  /** Passes on a slash command in its turn, if `wanted`. Nothing: it was not stored. */
  command(
    room: Room,
    message: InboundMessage,
    wanted: Promise<boolean>,
  ): Promise<"taken" | "unlisted" | undefined>;
}

export function createIntake(
  link: Link,
  cursors: Cursors,
  deaf: Deafness,
  signal: AbortSignal,
): Intake {
  const { client, api, directory, bot, inbox, listing, report } = link;
  const threads = createThreads(link, cursors, signal);
  const inOrder = createLanes();
  /** For each room, how many of the gaps are filled, and what the last filling passed on. */
  const filled = new Map<string, { gaps: number; ids: Set<string> }>();
  let gaps = 1;
  const loading = new Recent();
  const edits = new Recent();

  /** An app's "thinking…" has no content yet. That comes as an update. */
  function isWanted(message: Message): boolean {
    if (message.author.id === bot.id) return false;
    const isLoading = message.flags & MessageFlags.Loading && !message.content;
    if (isLoading) loading.add(message.id);
    return !isLoading && isWritten(message);
  }

  async function translated(room: Room, message: Message): Promise<InboundMessage> {
    const names = await namesFor(link, room.guild, message, signal);
    const isOurs = room.place.thread && (await threads.openedFor(room, room.id));
    signal.throwIfAborted();
    const inbound = translate(message, room.guild === undefined, names);
    return isOurs ? { ...inbound, callsBot: true } : inbound;
  }

  async function isListed({ guild, place }: Room): Promise<boolean> {
    if (guild && !listing.isFunction() && !listing.access.settings(place)) {
      const channel = await unlessDenied(directory.channel(place.chat, signal));
      if (channel) await listing.learn(channel.id, directory.above(channel, guild));
    }
    return listing.settings(place) !== undefined;
  }

  /** Gives the inbox what comes before a thread's talk, once. `first` is the message at hand. */
  async function introduce(room: Room, first: string): Promise<void> {
    const isDue = async (): Promise<boolean> =>
      ((await cursors.thread(room.id)) ?? "opening") === "opening";
    // An inbox from before `edited` knows no `background` either, and would answer the title.
    if (!room.place.thread || !inbox.edited || !(await isDue())) return;
    // The starter may be a question that is yet to be passed on. As background, it would be lost.
    const parent = await unlessDenied(threads.parentOf(room));
    if (parent) await enqueue(parent.id, () => fill(parent, gaps));
    signal.throwIfAborted();
    if (!(await isDue())) return;
    const starter = first === room.id ? undefined : await fetchStarter(link, room, signal);
    const opening = await openingOf(link, room, starter, signal);
    if (opening) await inbox.receive(room.place, opening);
    await cursors.setThread(room.id, (await cursors.thread(room.id)) ? "ours" : "theirs");
  }

  async function pass(room: Room, message: Message): Promise<void> {
    await introduce(room, message.id);
    const inbound = await translated(room, message);
    const thread = await threads.open(room, inbound);
    if (!thread) return inbox.receive(room.place, inbound);
    await inbox.receive(thread.place, { ...inbound, callsBot: true });
    await cursors.setThread(thread.id, "ours");
  }

  /** Resolves to whether the inbox took a message from an unlisted room. */
  async function offer({ place }: Room, message: InboundMessage): Promise<boolean> {
    const isTaken = (await inbox.offer?.(place, message)) === true;
    if (!isTaken) inbox.unlisted(place);
    // Catching up must not find a pairing code again, and pass it on as talk.
    else if (listing.settings(place)) await cursors.skipTo(place, message.id);
    return isTaken;
  }

  const isFilled = (room: Room, upTo: number): boolean => (filled.get(room.id)?.gaps ?? 0) >= upTo;

  function reportDenied(id: string, error: unknown): undefined {
    if (!isDenied(error)) throw error;
    const message = `Cannot read Discord channel ${id}. ${api.describe(error)}`;
    report({ level: "warn", event: "discord-chat-unreadable", message });
  }

  async function fill(room: Room, upTo: number): Promise<void> {
    const cursor = await cursors.of(room);
    if (isFilled(room, upTo) || cursor === undefined) return;
    const filling = { gaps, ids: new Set<string>() };
    const withRoles = createRoleFetcher(link, room, signal);
    try {
      for await (const page of pagesAfter(api, room.id, cursor, signal)) {
        for (const message of page.filter(isWanted)) {
          await pass(room, await withRoles(message));
          filling.ids.add(message.id);
        }
        const last = page.at(-1);
        if (last) await cursors.advance(room, last.id);
      }
      filled.set(room.id, filling);
    } catch (error) {
      reportDenied(room.id, error);
    }
  }

  /** Retries `job` in the room's lane, and counts as deaf, until it succeeds or is denied. */
  const enqueue = <T>(id: string, job: () => Promise<T>): Promise<T | undefined> =>
    inOrder(id, async () => {
      const cause = `room ${id}`;
      const result = await persist(
        () => job().catch((error: unknown) => reportDenied(id, error)),
        signal,
        (error) =>
          deaf(cause, `Messages in Discord channel ${id} are held up. ${api.describe(error)}`),
      );
      deaf(cause, undefined);
      return result;
    });

  async function take(message: Message, gapsBefore: number): Promise<void> {
    const room = await directory.roomOf(message, signal);
    if (!(await isListed(room))) {
      // If the function lists the chat again, what it turned away stays unanswered.
      if (listing.isFunction()) await cursors.advance(room, message.id);
      await offer(room, await translated(room, message));
      return;
    }
    if (!room.place.thread) directory.known.set(room.place.chat, room.id);
    await cursors.follow(room.place, idBefore(message.id));
    await fill(room, gapsBefore);
    if (filled.get(room.id)?.ids.delete(message.id)) return;
    await pass(room, message);
    if (isFilled(room, gapsBefore)) await cursors.advance(room, message.id);
  }

  async function created(message: Message): Promise<void> {
    const gapsBefore = gaps;
    if (isWanted(message)) await enqueue(message.channel_id, () => take(message, gapsBefore));
  }

  /** Runs `job` for the thread that began from the message `id`, if the inbox has its opening. */
  function inThreadOf(
    { channel_id, guild_id }: Pick<Message, "channel_id" | "guild_id">,
    id: string,
    job: (thread: Room) => Promise<void>,
  ): Promise<void> | undefined {
    if (!guild_id || id === channel_id) return undefined;
    const thread = threadRoom(id, channel_id, guild_id);
    return enqueue(id, async () => {
      if ((await cursors.thread(id)) && listing.settings(thread.place)) await job(thread);
    });
  }

  return {
    gap(): void {
      gaps += 1;
    },
    created,
    async updated(message: Message): Promise<void> {
      const { id, channel_id, edited_timestamp } = message;
      if (loading.delete(id)) return created(message);
      // A pin, a link's preview and a new thread are updates too, which leave this time as it was.
      const editedAt = Date.parse(edited_timestamp ?? "");
      if (Number.isNaN(editedAt) || !inbox.edited || !isWanted(message)) return;
      if (!edits.add(`${id} ${editedAt}`)) return;
      const gapsBefore = gaps;
      await enqueue(channel_id, async () => {
        const room = await directory.roomOf(message, signal);
        if (!(await isListed(room))) return;
        await fill(room, gapsBefore);
        const home = (await threads.openedFor(room, id)) ?? room;
        await inbox.edited?.(home.place, await translated(home, message), editedAt);
      });
      await inThreadOf(message, id, async (thread) => {
        if ((await cursors.thread(id)) !== "theirs") return;
        const opening = await openingOf(link, thread, message, signal);
        if (opening) await inbox.edited?.(thread.place, opening, editedAt);
      });
    },
    async deleted(deletion: Deletion): Promise<void> {
      if (!inbox.deleted) return;
      const ids = deletion.id ? [deletion.id] : deletion.ids;
      // The room comes first, since one of these may still be on its way into a thread.
      await enqueue(deletion.channel_id, async () => {
        const room = await directory.roomOf(deletion, signal);
        if (await isListed(room)) await inbox.deleted?.(room.place, ids);
      });
      await Promise.all(
        ids.map((id) =>
          inThreadOf(deletion, id, async ({ place }) => inbox.deleted?.(place, [id])),
        ),
      );
    },
    isListed,
    async changed(channel: RawChannel, guild: string): Promise<void> {
      const place = { chat: channel.id };
      const last = channel.last_message_id ?? channel.id;
      // discord.js changes its cache only after it has shown us the packet.
      const before = client.channels.cache.get(channel.id);
      const wasClosed = before !== undefined && "viewable" in before && !before.viewable;
      await enqueue(channel.id, async () => {
        const wasHeard = !wasClosed && listing.settings(place);
        await listing.learn(channel.id, directory.above(channel, guild));
        const isInherited = (listing.settings(place)?.id ?? channel.id) !== channel.id;
        if (isInherited && !wasHeard) await cursors.skipTo(place, last);
      });
    },
    async catchUp(room: Room, lastId: string | null | undefined): Promise<void> {
      await enqueue(room.id, async () => {
        if (lastId === null || !listing.settings(room.place)) return;
        if (lastId !== undefined && !isAfter(lastId, (await cursors.of(room)) ?? lastId)) return;
        await fill(room, gaps);
      });
    },
    command: (room, message, wanted) =>
      enqueue(room.id, async () => {
        if (!(await wanted)) return undefined;
        if (!(await isListed(room))) return (await offer(room, message)) ? "taken" : "unlisted";
        await cursors.follow(room.place, idBefore(message.id));
        await fill(room, gaps);
        await introduce(room, message.id);
        await inbox.receive(room.place, message);
        return "taken";
      }),
  };
}

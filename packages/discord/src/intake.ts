import type { InboundMessage } from "@turnkeeper/core/adapter";
import { MessageFlags } from "discord.js";
import type { Cursors } from "./cursors.js";
import { isDenied } from "./failures.js";
import { pagesAfter } from "./history.js";
import type { Deafness, Link } from "./link.js";
import type { Deletion, Message } from "./message.js";
import { namesFor } from "./names.js";
import { fetchStarter, openingOf } from "./opening.js";
import { Recent } from "./recent.js";
import { type Room, threadRoom } from "./rooms.js";
import { idBefore, isAfter } from "./snowflake.js";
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
  /** Passes on a slash command in its turn, if `wanted`. Resolves to whether it was stored. */
  command(room: Room, message: InboundMessage, wanted: Promise<boolean>): Promise<boolean>;
}

export function createIntake(
  link: Link,
  cursors: Cursors,
  deaf: Deafness,
  signal: AbortSignal,
): Intake {
  const { api, directory, bot, inbox, report } = link;
  const inOrder = createLanes();
  /** For each room, how many of the gaps are filled, and what the last filling passed on. */
  const filled = new Map<string, { gaps: number; ids: Set<string> }>();
  let gaps = 1;
  const ownPosts = new Recent();
  const loading = new Recent();
  const edits = new Recent();

  /** An app's "thinking…" has no content yet. That comes as an update. */
  function isWanted(message: Message): boolean {
    if (message.author.id === bot.id) ownPosts.add(message.id);
    else if (message.flags & MessageFlags.Loading && !message.content) loading.add(message.id);
    else return isWritten(message);
    return false;
  }

  async function translated(room: Room, message: Message): Promise<InboundMessage> {
    const names = await namesFor(link, room.guild, message, signal);
    signal.throwIfAborted();
    return translate(message, room.guild === undefined, names);
  }

  async function pass(room: Room, message: InboundMessage): Promise<void> {
    // An inbox from before `edited` knows no `background` either, and would answer the title.
    if (room.place.thread && inbox.edited && !(await cursors.isOpened(room.id))) {
      const isStarter = message.id === room.id;
      const starter = isStarter ? undefined : await fetchStarter(link, room, signal);
      const opening = await openingOf(link, room, starter, signal);
      if (opening) await inbox.receive(room.place, opening);
      await cursors.setOpened(room.id);
    }
    await inbox.receive(room.place, message);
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
    try {
      for await (const page of pagesAfter(api, room.id, cursor, signal)) {
        for (const message of page.filter(isWanted)) {
          await pass(room, await translated(room, message));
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

  /** A chat that the `chats` function has just listed starts with the message `id`. */
  const startAt = ({ place }: Room, id: string): Promise<void> =>
    cursors.start(link.settings(place)?.id ?? place.chat, idBefore(id));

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
    if (!link.settings(room.place)) {
      // If the function lists the chat again, what it turned away stays unanswered.
      if (!link.listed) await cursors.advance(room, message.id);
      return inbox.unlisted(room.place);
    }
    if (!room.place.thread) directory.known.set(room.place.chat, room.id);
    await startAt(room, message.id);
    await fill(room, gapsBefore);
    if (filled.get(room.id)?.ids.delete(message.id)) return;
    await pass(room, await translated(room, message));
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
      if ((await cursors.isOpened(id)) && link.settings(thread.place)) await job(thread);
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
      await Promise.all([
        enqueue(channel_id, async () => {
          const room = await directory.roomOf(message, signal);
          if (!link.settings(room.place)) return;
          await fill(room, gapsBefore);
          await inbox.edited?.(room.place, await translated(room, message), editedAt);
        }),
        inThreadOf(message, id, async (thread) => {
          const opening = await openingOf(link, thread, message, signal);
          if (opening) await inbox.edited?.(thread.place, opening, editedAt);
        }),
      ]);
    },
    async deleted(deletion: Deletion): Promise<void> {
      if (!inbox.deleted) return;
      const all = deletion.id ? [deletion.id] : deletion.ids;
      const ids = all.filter((id) => !ownPosts.has(id));
      await Promise.all([
        ids.length > 0 &&
          enqueue(deletion.channel_id, async () => {
            const room = await directory.roomOf(deletion, signal);
            if (link.settings(room.place)) await inbox.deleted?.(room.place, ids);
          }),
        ...all.map((id) =>
          inThreadOf(deletion, id, async ({ place }) => inbox.deleted?.(place, [id])),
        ),
      ]);
    },
    async catchUp(room: Room, lastId: string | null | undefined): Promise<void> {
      await enqueue(room.id, async () => {
        if (lastId === null || !link.settings(room.place)) return;
        if (lastId !== undefined && !isAfter(lastId, (await cursors.of(room)) ?? lastId)) return;
        await fill(room, gaps);
      });
    },
    async command(room: Room, message: InboundMessage, wanted: Promise<boolean>): Promise<boolean> {
      const stored = await enqueue(room.id, async () => {
        if (!(await wanted)) return false;
        await startAt(room, message.id);
        await fill(room, gaps);
        await pass(room, message);
        return true;
      });
      return stored === true;
    },
  };
}

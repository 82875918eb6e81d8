import { BoundedMap, storeMessage } from "@turnkeeper/channel-kit";
import type { InboundMessage } from "@turnkeeper/core/adapter";
import { MessageFlags } from "discord.js";
import type { ChannelRef } from "../api/directory.js";
import { isDenied, unlessDenied } from "../api/failures.js";
import { pagesAfter } from "../api/history.js";
import type { Message } from "../api/message.js";
import { idBefore, isAfter } from "../api/snowflake.js";
import { takeEdit } from "./changes.js";
import type { Session } from "./context.js";
import { isListed } from "./listed.js";
import { namesFor } from "./names.js";
import { enqueue, warnUnreadable } from "./queue.js";
import { createReader, editTimeOf, type Reader } from "./reader.js";
import { reconcile } from "./reconcile.js";
import { withRolesOfOthers } from "./roles.js";
import { fetchStarter, threadHeader } from "./thread-header.js";
import {
  createThreadOpener,
  markIfPrivate,
  setThreadState,
  takeForumPost,
  threadState,
} from "./threads.js";
import { isWritten, translate } from "./translate.js";

/**
 * Passes each channel's messages to the inbox in order, and keeps its cursor.
 *
 * Invariant: the inbox has every message up to the cursor. So after a gap, a channel's history is
 * read to the end before any live message of that channel is passed on or moves the cursor.
 */
export interface Intake {
  /** From now on, any channel may have events that the gateway never showed. */
  markGap(): void;
  created(message: Message): Promise<void>;
  updated(message: Message): Promise<void>;
  /** Passes on what a channel has missed. A thread's `lastId` can show that it has nothing new. */
  catchUp(channel: ChannelRef, thread?: ThreadSummary): Promise<void>;
  /** Passes on a slash command in order, if `isWanted`. It resolves to nothing if none was stored. */
  command(
    channel: ChannelRef,
    message: InboundMessage,
    isWanted: Promise<boolean>,
  ): Promise<"stored" | "unlisted" | undefined>;
}

interface ThreadSummary {
  /** It is `null` in a thread with no messages. */
  lastId: string | null | undefined;
  isArchived: boolean;
}

export function createIntake(session: Session): Intake {
  const { api, directory, bot, inbox, access, cursors, reconciled, signal } = session;
  const threads = createThreadOpener(session);
  /** The number of the latest gap. The time before this session counts as the first. */
  let latestGap = 1;
  /** For each channel, the last gap that its history covered, and the ids that were read from it. */
  const historyRead = new Map<string, { gap: number; ids: Set<string> }>();
  const stillLoading = new BoundedMap<true>();

  const isCaughtUp = ({ id }: ChannelRef, gap: number): boolean =>
    (historyRead.get(id)?.gap ?? 0) >= gap;

  /** An app's "thinking…" message has no content yet. The content comes later, as an update. */
  function isWanted(message: Message): boolean {
    if (message.author.id === bot.id) return false;
    const isLoading = message.flags & MessageFlags.Loading && !message.content;
    if (isLoading) stillLoading.set(message.id, true);
    return !isLoading && isWritten(message);
  }

  /** Gives the inbox a thread's title and starter, once. `firstId` is the message that comes next. */
  async function passHeader(thread: ChannelRef, firstId: string): Promise<void> {
    const isDue = async (): Promise<boolean> =>
      ((await threadState(session, thread.id)) ?? "opening") === "opening";
    await markIfPrivate(session, thread);
    if (!thread.place.thread || !(await isDue())) return;
    // The starter may be a question that the inbox does not have yet. As a header it would be stored
    // as context, and never answered, so the parent channel catches up first.
    const parent = await unlessDenied(threads.parentOf(thread));
    if (parent) await enqueue(session, parent.id, () => readMissed(parent, latestGap));
    signal.throwIfAborted();
    if (!(await isDue())) return;
    const starter = firstId === thread.id ? undefined : await fetchStarter(session, thread);
    const header = await threadHeader(session, thread, starter);
    if (header) await inbox.receive(thread.place, header);
    const isOurs = (await threadState(session, thread.id)) !== undefined;
    await setThreadState(session, thread.id, isOurs ? "ours" : "theirs");
  }

  async function pass(channel: ChannelRef, message: Message, read: Reader): Promise<void> {
    await takeForumPost(session, channel, message);
    await passHeader(channel, message.id);
    const inbound = await read(message);
    const thread = await threads.open(channel, inbound);
    if (!thread) return inbox.receive(channel.place, inbound);
    await inbox.receive(thread.place, { ...inbound, callsBot: true });
    await setThreadState(session, thread.id, "ours");
  }

  /** Resolves to whether the inbox took a message from an unlisted channel. */
  async function offer({ place }: ChannelRef, message: InboundMessage): Promise<boolean> {
    const isTaken = await storeMessage(inbox, { place, message, isListed: false });
    // Catching up must not find a pairing code again, and pass it on as talk.
    if (isTaken && access.settings(place)) await cursors.skipTo(place, message.id);
    return isTaken;
  }

  /** Passes on the edits, deletions and then the messages that were missed up to `gap`. */
  async function readMissed(channel: ChannelRef, gap: number): Promise<void> {
    await reconcile(session, channel);
    const cursor = await cursors.get(channel);
    if (isCaughtUp(channel, gap) || cursor === undefined) return;
    const reading = { gap: latestGap, ids: new Set<string>() };
    const read = createReader(session, channel);
    try {
      for await (const page of pagesAfter(api, channel.id, cursor, signal)) {
        for (const message of page.filter(isWanted)) {
          await pass(channel, message, read);
          reading.ids.add(message.id);
        }
        const last = page.at(-1);
        if (last) await cursors.advance(channel, last.id);
      }
      historyRead.set(channel.id, reading);
    } catch (error) {
      if (!isDenied(error)) throw error;
      warnUnreadable(session, channel.id, error);
    }
  }

  /** `gap` is the latest gap before the message arrived. */
  async function passLive(message: Message, gap: number): Promise<void> {
    const channel = await directory.refOf(message, signal);
    const { id, guild, place } = channel;
    // This is asked first, so that a confirmation in between cannot move the cursor.
    const isWaiting = await inbox.awaitsConfirmation?.(place);
    if (!(await isListed(session, channel))) {
      // If the chat is listed again, the messages that were turned away stay unanswered. A function
      // may turn away one thread of a listed channel, so there only that thread's cursor moves.
      if (!isWaiting) {
        if (access.isFunction()) await cursors.advance(channel, message.id);
        else await cursors.skipUnlisted(place, message.id);
      }
      await offer(channel, translate(message, !guild, await namesFor(session, guild, message)));
      return;
    }
    if (!place.thread) directory.channelIds.set(place.chat, id);
    await cursors.startPlace(place, idBefore(message.id));
    await readMissed(channel, gap);
    const wasInHistory = historyRead.get(id)?.ids.delete(message.id);
    if (wasInHistory) return;
    await pass(channel, message, createReader(session, channel));
    if (isCaughtUp(channel, gap)) await cursors.advance(channel, message.id);
  }

  async function created(message: Message): Promise<void> {
    const gap = latestGap;
    if (isWanted(message)) await enqueue(session, message.channel_id, () => passLive(message, gap));
  }

  return {
    created,
    markGap(): void {
      latestGap += 1;
      reconciled.clear();
    },
    async updated(message: Message): Promise<void> {
      if (stillLoading.delete(message.id)) return created(message);
      if (!editTimeOf(message) || !isWanted(message)) return;
      const gap = latestGap;
      await takeEdit(session, message, (channel) => readMissed(channel, gap));
    },
    async catchUp(channel: ChannelRef, thread?: ThreadSummary): Promise<void> {
      await enqueue(session, channel.id, async () => {
        const lastId = thread?.lastId;
        if (!access.settings(channel.place)) return;
        await markIfPrivate(session, channel);
        const hasNews =
          lastId === undefined ||
          (lastId !== null && isAfter(lastId, (await cursors.get(channel)) ?? lastId));
        if (hasNews) await readMissed(channel, latestGap);
        // Archived threads pile up without limit, so each is compared only when it is next used.
        else if (!thread?.isArchived) await reconcile(session, channel);
      });
    },
    command: (channel, message, isWanted) =>
      enqueue(session, channel.id, async () => {
        if (!(await isWanted)) return undefined;
        if (!(await isListed(session, channel))) {
          return (await offer(channel, message)) ? "stored" : "unlisted";
        }
        await cursors.startPlace(channel.place, idBefore(message.id));
        await readMissed(channel, latestGap);
        await passHeader(channel, message.id);
        await inbox.receive(channel.place, await withRolesOfOthers(session, channel, message));
        return "stored";
      }),
  };
}

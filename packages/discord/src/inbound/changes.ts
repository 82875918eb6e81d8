// Handles the edits and deletions of messages and of channels, each in its channel's queue.
import { type ChannelRef, guildRef, threadRef } from "../api/directory.js";
import type { Deletion, Message } from "../api/message.js";
import type { RawChannel } from "../api/payloads.js";
import type { Session } from "./context.js";
import { isListed } from "./listed.js";
import { enqueue } from "./queue.js";
import { passEdit } from "./reader.js";
import { isGone, reconcile } from "./reconcile.js";
import { threadOpenedFor, threadState } from "./threads.js";

/** An edit or a deletion in an unlisted channel is dropped, and is looked for if that is listed again. */
async function takesRevisions(session: Session, channel: ChannelRef): Promise<boolean> {
  if (await isListed(session, channel)) return true;
  session.reconciled.delete(channel.id);
  return false;
}

/** Runs `job` for the thread that began from the message `id`, if the inbox has its header. */
async function inThreadFrom(
  session: Session,
  { channel_id, guild_id }: Pick<Message, "channel_id" | "guild_id">,
  id: string,
  job: (thread: ChannelRef) => Promise<void>,
): Promise<void> {
  if (!guild_id || id === channel_id) return;
  const thread = threadRef(id, channel_id, guild_id);
  await enqueue(session, id, async () => {
    if ((await threadState(session, id)) && (await takesRevisions(session, thread)))
      await job(thread);
  });
}

/** `readMissed` runs first, because the edited message may be one that the inbox lacks. */
export async function takeEdit(
  session: Session,
  message: Message,
  readMissed: (channel: ChannelRef) => Promise<void>,
): Promise<void> {
  const { id, channel_id } = message;
  await enqueue(session, channel_id, async () => {
    const channel = await session.directory.refOf(message, session.signal);
    if (!(await takesRevisions(session, channel))) return;
    await readMissed(channel);
    await passEdit(session, (await threadOpenedFor(session, channel, id)) ?? channel, message);
  });
  await inThreadFrom(session, message, id, async (thread) => {
    const isHeader = (await threadState(session, id)) === "theirs";
    if (isHeader) await passEdit(session, thread, message);
  });
}

export async function takeDeletion(session: Session, deletion: Deletion): Promise<void> {
  const { directory, inbox, signal } = session;
  const ids = deletion.id ? [deletion.id] : deletion.ids;
  // The channel comes first, since one of the messages may still be on its way into a thread.
  await enqueue(session, deletion.channel_id, async () => {
    const channel = await directory.refOf(deletion, signal);
    if (await takesRevisions(session, channel)) await inbox.deleted(channel.place, ids);
  });
  await Promise.all(
    ids.map((id) => inThreadFrom(session, deletion, id, ({ place }) => inbox.deleted(place, [id]))),
  );
}

/** A channel that was made or changed may have come under a listed category, or into view. */
export async function takeChannelChange(session: Session, channel: RawChannel): Promise<void> {
  const { client, directory, access, cursors, reconciled } = session;
  const { id, guild_id: guild, last_message_id } = channel;
  if (!guild) return;
  const place = { chat: id };
  // discord.js updates its cache only after this event, so the cache has the channel as it was.
  const before = client.channels.cache.get(id);
  const wasHidden = before !== undefined && "viewable" in before && !before.viewable;
  await enqueue(session, id, async () => {
    const wasHeard = !wasHidden && access.settings(place) !== undefined;
    await access.saveAncestors(id, directory.ancestors(channel, guild));
    if (wasHeard) return;
    reconciled.delete(id);
    const isInherited = (access.settings(place)?.id ?? id) !== id;
    if (isInherited) await cursors.skipTo(place, last_message_id ?? id);
  });
}

export async function takeChannelDeletion(session: Session, deleted: RawChannel): Promise<void> {
  const { inbox, access, reconciled } = session;
  if (!deleted.guild_id) return;
  // Discord names none of the channel's messages, so the inbox is asked which ones it has.
  const channel = guildRef(deleted, deleted.guild_id);
  await enqueue(session, channel.id, async () => {
    reconciled.delete(channel.id);
    if (access.settings(channel.place)) await reconcile(session, channel);
    // A forum, or a channel whose talk is all in threads, has no messages to compare.
    if (await isGone(session, channel.id)) await inbox.gone?.(channel.place);
  });
}

import type { InboundMessage } from "@turnkeeper/core/adapter";
import type { ChannelRef } from "../api/directory.js";
import type { Message } from "../api/message.js";
import type { Context } from "./context.js";
import { namesFor } from "./names.js";
import { createMemberLookup, withAuthorsRoles, withRolesOfOthers } from "./roles.js";
import { threadHeader } from "./thread-header.js";
import { isOurThread, threadState } from "./threads.js";
import { translate } from "./translate.js";

/** Translates a message of a listed channel, and looks up the names and roles that it lacks. */
export type Reader = (message: Message) => Promise<InboundMessage>;

/** A reader remembers people's roles, so make a new one for each event or reading of history. */
export function createReader(context: Context, channel: ChannelRef): Reader {
  const { id, guild, place } = channel;
  const members = createMemberLookup(context, place);
  return async (given) => {
    const message = await withAuthorsRoles(members, guild, given);
    const names = await namesFor(context, guild, message);
    const name = names.channel(place.chat);
    const translated = {
      ...translate(message, !guild, names),
      ...(name && { chatName: `#${name}` }),
    };
    const inbound = await withRolesOfOthers(context, channel, translated, members);
    const isOurs = place.thread && (await isOurThread(context, id));
    context.signal.throwIfAborted();
    if (!isOurs || inbound.callsBot) return inbound;
    // The thread's own question is for the bot. What follows may be for anybody in the thread.
    return { ...inbound, callsBot: true, ...(message.id !== id && { implicit: true }) };
  };
}

/** A pin, a link's preview and a new thread also update a message, but they leave this time alone. */
export const editTimeOf = ({ edited_timestamp }: Message): number | undefined =>
  Date.parse(edited_timestamp ?? "") || undefined;

/** Passes on a message's new content to the conversation of `channel`, unless the inbox has it. */
export async function passEdit(
  context: Context,
  channel: ChannelRef,
  message: Message,
): Promise<void> {
  const editedAt = editTimeOf(message);
  const key = `${channel.id}/${message.id}`;
  // History may have shown a later version than this event does.
  if (!editedAt || editedAt <= (context.editTimes.get(key) ?? 0)) return;
  const isHeader =
    message.channel_id !== channel.id && (await threadState(context, channel.id)) === "theirs";
  const inbound = isHeader
    ? await threadHeader(context, channel, message)
    : await createReader(context, channel)(message);
  if (inbound) await context.inbox.edited(channel.place, inbound, editedAt);
  context.editTimes.set(key, editedAt);
}

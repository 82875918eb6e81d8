import type { Attachment, InboundMessage } from "@turnkeeper/core/adapter";
import type { ChannelRef } from "../api/directory.js";
import { unlessDenied } from "../api/failures.js";
import { fetchMessage } from "../api/history.js";
import type { Message } from "../api/message.js";
import { channelSchema } from "../api/payloads.js";
import { timeOf } from "../api/snowflake.js";
import type { Context } from "./context.js";
import { namesFor } from "./names.js";
import { createMemberLookup, withAuthorsRoles, withRolesOfOthers } from "./roles.js";
import { translate } from "./translate.js";

/** The message id under which a thread's title is stored when there is no starter to go with it. */
export const titleId = (thread: string): string => `${thread}:title`;

/**
 * The message that a thread began from, which has the thread's id. It is in the parent channel, or
 * for a forum's post in the thread itself.
 */
export async function fetchStarter(
  { api, signal }: Context,
  { id, place }: ChannelRef,
): Promise<Message | undefined> {
  const inParent = await unlessDenied(fetchMessage(api, place.chat, id, signal));
  return inParent ?? unlessDenied(fetchMessage(api, id, id, signal));
}

/**
 * What people see above a thread's messages: its title and its starter. They are one message, because
 * Discord makes a title of the starter's first words, and a deletion must take both.
 */
export async function threadHeader(
  context: Context,
  thread: ChannelRef,
  starter: Message | undefined,
): Promise<InboundMessage | undefined> {
  const { id, guild, place } = thread;
  const { client, api, signal } = context;
  const cached = client.channels.cache.get(id);
  const details = cached?.isThread()
    ? { name: cached.name, owner_id: cached.ownerId }
    : await unlessDenied(api.call(`GET /channels/${id}`, channelSchema, { signal }));
  const title: Attachment[] = details?.name
    ? [{ kind: "other", name: "thread title", text: details.name }]
    : [];
  if (starter) {
    const members = createMemberLookup(context, place);
    const withRoles = await withAuthorsRoles(members, guild, starter);
    const message = translate(withRoles, false, await namesFor(context, guild, starter));
    const attachments = [...title, ...(message.attachments ?? [])];
    const header = { ...message, attachments, callsBot: false, background: true };
    return withRolesOfOthers(context, thread, header, members);
  }
  if (title.length === 0) return undefined;
  const owner = details?.owner_id ?? id;
  // The title is its author's words, so the author's roles decide whether it may be stored.
  const roles = guild && (await createMemberLookup(context, place)(guild, owner))?.roles;
  const name = client.users.cache.get(owner)?.displayName ?? "unknown";
  return {
    id: titleId(id),
    sender: { id: owner, name, ...(roles && { roles }) },
    text: "",
    attachments: title,
    sentAt: timeOf(id),
    direct: false,
    callsBot: false,
    fromBot: false,
    background: true,
  };
}

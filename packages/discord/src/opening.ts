import type { Attachment, InboundMessage } from "@turnkeeper/core/adapter";
import { unlessDenied } from "./failures.js";
import type { Link } from "./link.js";
import { type Message, messageSchema } from "./message.js";
import { namesFor } from "./names.js";
import { channelSchema } from "./payloads.js";
import { createRoleFetcher } from "./roles.js";
import type { Room } from "./rooms.js";
import { timeOf } from "./snowflake.js";
import { translate } from "./translate.js";

/**
 * The message that a thread began from, which has the thread's id. It is in the parent channel, or
 * for a forum's post in the thread itself.
 */
export async function fetchStarter(
  { api }: Link,
  { id, place }: Room,
  signal: AbortSignal,
): Promise<Message | undefined> {
  const fetchFrom = (channel: string): Promise<Message | undefined> =>
    unlessDenied(api.call(`GET /channels/${channel}/messages/${id}`, messageSchema, { signal }));
  return (await fetchFrom(place.chat)) ?? fetchFrom(id);
}

/**
 * What people see above a thread's talk: its title and its starter. They are one message, because
 * Discord makes a title of the starter's first words, and a deletion must take both.
 */
export async function openingOf(
  link: Link,
  room: Room,
  starter: Message | undefined,
  signal: AbortSignal,
): Promise<InboundMessage | undefined> {
  const { id, guild } = room;
  const { client, api } = link;
  const cached = client.channels.cache.get(id);
  const thread = cached?.isThread()
    ? { name: cached.name, owner_id: cached.ownerId }
    : await unlessDenied(api.call(`GET /channels/${id}`, channelSchema, { signal }));
  const title: Attachment[] = thread?.name
    ? [{ kind: "other", name: "thread title", text: thread.name }]
    : [];
  if (starter) {
    const withRoles = await createRoleFetcher(link, room, signal)(starter);
    const message = translate(withRoles, false, await namesFor(link, guild, starter, signal));
    const attachments = [...title, ...(message.attachments ?? [])];
    return { ...message, attachments, callsBot: false, background: true };
  }
  if (title.length === 0) return undefined;
  const owner = thread?.owner_id ?? id;
  return {
    id: `${id}:title`,
    sender: { id: owner, name: client.users.cache.get(owner)?.displayName ?? "unknown" },
    text: "",
    attachments: title,
    sentAt: timeOf(id),
    direct: false,
    callsBot: false,
    fromBot: false,
    background: true,
  };
}

import { unlessDenied } from "./failures.js";
import type { Link } from "./link.js";
import type { Message } from "./message.js";
import { allowedIds } from "./options.js";
import { memberSchema, rolesSchema } from "./payloads.js";
import type { Room } from "./rooms.js";

/**
 * Messages that come over REST lack their author's roles. This adds today's, if the room's access
 * lists name a role. It remembers what it fetches, so make one for each reading of history.
 */
export function createRoleFetcher(
  { client, api, listing }: Link,
  { guild, place }: Room,
  signal: AbortSignal,
): (message: Message) => Promise<Message> {
  const members = new Map<string, Message["member"]>();
  let isNeeded: boolean | undefined;

  async function namesRole(server: string): Promise<boolean> {
    const { admins, blocked } = listing.access;
    const named = [...admins, ...blocked, ...allowedIds(listing.settings(place))];
    if (named.length === 0) return false;
    const cached = client.guilds.cache.get(server)?.roles.cache;
    if (cached?.size) return cached.hasAny(...named);
    const request = `GET /guilds/${server}/roles`;
    const roles = await unlessDenied(api.call(request, rolesSchema, { signal }));
    return roles?.some(({ id }) => named.includes(id)) ?? false;
  }

  return async (message) => {
    if (guild === undefined || message.member || message.webhook_id) return message;
    isNeeded ??= await namesRole(guild);
    if (!isNeeded) return message;
    const { id } = message.author;
    if (!members.has(id)) {
      // Somebody who has left the server has no roles.
      const request = `GET /guilds/${guild}/members/${id}`;
      const member = await unlessDenied(api.call(request, memberSchema, { signal }));
      members.set(id, member && { nick: member.nick ?? undefined, roles: member.roles });
    }
    return { ...message, member: members.get(id) };
  };
}

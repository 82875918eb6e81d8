import { unlessDenied } from "./failures.js";
import type { Link } from "./link.js";
import type { Names } from "./markup.js";
import type { Message } from "./message.js";
import { rolesSchema } from "./payloads.js";

async function rolesFor(
  { client, api, bot }: Link,
  guild: string,
  message: Message,
  signal: AbortSignal,
): Promise<Names["roles"]> {
  // `mention_roles` leaves out those in embeds, and those that notified nobody.
  const ids = JSON.stringify(message).match(/(?<=<@&)\d+(?=>)/g) ?? message.mention_roles;
  if (ids.length === 0) return new Map();
  const cache = client.guilds.cache.get(guild)?.roles.cache;
  if (cache?.hasAll(...ids)) {
    return cache.mapValues(({ name, tags }) => ({ name, ours: tags?.botId === bot.id }));
  }
  const roles = await unlessDenied(api.call(`GET /guilds/${guild}/roles`, rolesSchema, { signal }));
  return new Map(roles?.map(({ id, name, tags }) => [id, { name, ours: tags?.bot_id === bot.id }]));
}

/** The names that a message needs. Only roles are worth a request, as one of them calls the bot. */
export async function namesFor(
  link: Link,
  guild: string | undefined,
  message: Message,
  signal: AbortSignal,
): Promise<Names> {
  const { client, bot } = link;
  const members = guild === undefined ? undefined : client.guilds.cache.get(guild)?.members;
  return {
    bot,
    roles: guild === undefined ? new Map() : await rolesFor(link, guild, message, signal),
    channel(id: string): string | undefined {
      const channel = client.channels.cache.get(id);
      // Whoever is not in a channel's server is not shown its name.
      return channel && !channel.isDMBased() && channel.guildId === guild
        ? channel.name
        : undefined;
    },
    user: (id) => client.users.cache.get(id)?.displayName,
    nick: (id) => members?.cache.get(id)?.nickname ?? undefined,
  };
}

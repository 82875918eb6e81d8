import { unlessDenied } from "../api/failures.js";
import type { Message } from "../api/message.js";
import { rolesSchema } from "../api/payloads.js";
import type { Context } from "./context.js";
import type { Names } from "./markup.js";

/** A server's roles by id. They come from the client's cache, unless that lacks one of `needed`. */
export async function rolesOfServer(
  { client, api, bot, signal }: Context,
  guild: string,
  needed: readonly string[] = [],
): Promise<Names["roles"]> {
  const cache = client.guilds.cache.get(guild)?.roles.cache;
  if (cache?.size && cache.hasAll(...needed)) {
    return cache.mapValues(({ name, tags }) => ({ name, ours: tags?.botId === bot.id }));
  }
  const roles = await unlessDenied(api.call(`GET /guilds/${guild}/roles`, rolesSchema, { signal }));
  return new Map(roles?.map(({ id, name, tags }) => [id, { name, ours: tags?.bot_id === bot.id }]));
}

/** The names that a message needs. Only roles are worth a request: the bot's own role addresses it. */
export async function namesFor(
  context: Context,
  guild: string | undefined,
  message: Message,
): Promise<Names> {
  const { client, bot } = context;
  // `mention_roles` leaves out the roles in embeds, and mentions that notified nobody.
  const roleIds = JSON.stringify(message).match(/(?<=<@&)\d+(?=>)/g) ?? message.mention_roles;
  const members = guild === undefined ? undefined : client.guilds.cache.get(guild)?.members;
  return {
    bot,
    roles: guild && roleIds.length > 0 ? await rolesOfServer(context, guild, roleIds) : new Map(),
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

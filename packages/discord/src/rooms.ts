import type { Place } from "@turnkeeper/core/adapter";
import { ChannelType, type Client, type GuildBasedChannel, RESTJSONErrorCodes } from "discord.js";
import * as z from "zod";
import type { Api } from "./api.js";
import { ApiError, hasCode, unlessDenied } from "./failures.js";
import { channelSchema, type RawChannel } from "./payloads.js";
import { isSnowflake } from "./snowflake.js";

/** A Discord channel of any kind, and the place that it is to us. */
export interface Room {
  id: string;
  place: Place;
  /** Absent in a direct chat. */
  guild: string | undefined;
}

export const THREAD_TYPES: readonly number[] = [
  ChannelType.AnnouncementThread,
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
];

/** These hold threads, and no messages of their own. */
export const FORUM_TYPES: readonly number[] = [ChannelType.GuildForum, ChannelType.GuildMedia];

/** In these, a thread can begin from a message. */
export const TEXT_TYPES: readonly number[] = [ChannelType.GuildText, ChannelType.GuildAnnouncement];

export const threadRoom = (id: string, parent: string, guild: string): Room => ({
  id,
  guild,
  place: { chat: parent, thread: id },
});

export function guildRoom({ id, type, parent_id }: RawChannel, guild: string): Room {
  const isThread = THREAD_TYPES.includes(type) && parent_id;
  return isThread ? threadRoom(id, parent_id, guild) : { id, guild, place: { chat: id } };
}

const rawOf = ({ id, type, parentId }: GuildBasedChannel): RawChannel => ({
  id,
  type,
  parent_id: parentId,
});

export const cachedRoom = (channel: GuildBasedChannel): Room =>
  guildRoom(rawOf(channel), channel.guildId);

/** What a gateway event says of where it happened. */
interface Origin {
  channel_id: string;
  guild_id?: string | undefined;
  author?: { id: string };
}

export const directRoom = (id: string, person: string): Room => ({
  id,
  guild: undefined,
  place: { chat: person },
});

/** Why no message can match a listed id, though it names a channel. */
export function faultOf(listed: string, { id, type }: RawChannel): string | undefined {
  if (type !== ChannelType.DM || id !== listed) return undefined;
  return `${listed} is the id of a direct chat. List the person's own id instead.`;
}

/** A server or a category. */
export interface Group {
  guild: string;
  /** All that are under it, also those that the bot cannot view. */
  channels: RawChannel[];
}

export interface Directory {
  /** The Discord channel of each chat met so far. They differ for a direct chat. */
  readonly known: Map<string, string>;
  roomOf(origin: Origin, signal: AbortSignal): Promise<Room>;
  /** A server's channel, from the client's cache if it is there. */
  channel(id: string, signal: AbortSignal): Promise<RawChannel>;
  /** The ids that list a channel besides its own, nearest first. */
  above(channel: RawChannel, guild: string): string[];
  /** Finds what a listed id names: a group, a channel, a thread, or a person's direct chat. */
  lookUp(id: string, signal?: AbortSignal): Promise<RawChannel | Group>;
  channelId(place: Place, signal?: AbortSignal): Promise<string>;
}

export function createDirectory(client: Client, api: Api): Directory {
  const known = new Map<string, string>();

  const fetchChannel = (id: string, signal?: AbortSignal): Promise<RawChannel> =>
    api.call(`GET /channels/${id}`, channelSchema, { signal });

  async function channel(id: string, signal: AbortSignal): Promise<RawChannel> {
    const cached = client.channels.cache.get(id);
    return cached && !cached.isDMBased() ? rawOf(cached) : fetchChannel(id, signal);
  }

  async function group(id: string, guild: string, signal?: AbortSignal): Promise<Group> {
    const all = await api.call(`GET /guilds/${guild}/channels`, z.array(channelSchema), { signal });
    const channels = all.filter(
      ({ type, parent_id }) =>
        type !== ChannelType.GuildCategory && (id === guild || id === parent_id),
    );
    return { guild, channels };
  }

  async function lookUp(id: string, signal?: AbortSignal): Promise<RawChannel | Group> {
    // The bot may view a category's channels, yet not the category.
    const cached = client.channels.cache.get(id);
    if (cached?.type === ChannelType.GuildCategory) return group(id, cached.guildId, signal);
    const found = await fetchChannel(known.get(id) ?? id, signal).catch(async (error: unknown) => {
      if (!hasCode(error, RESTJSONErrorCodes.UnknownChannel)) throw error;
      const body = { recipient_id: id };
      return (
        (await unlessDenied(group(id, id, signal))) ??
        api.call("POST /users/@me/channels", channelSchema, { body, signal })
      );
    });
    if ("channels" in found) return found;
    if (found.type === ChannelType.GuildCategory && found.guild_id)
      return group(id, found.guild_id, signal);
    known.set(id, found.id);
    return found;
  }

  /** Who is at the other end of a direct chat. */
  async function personIn(id: string, signal: AbortSignal): Promise<string> {
    for (const [person, channel] of known) if (channel === id) return person;
    return (await fetchChannel(id, signal)).recipients?.[0]?.id ?? id;
  }

  return {
    known,
    lookUp,
    channel,
    above({ parent_id }: RawChannel, guild: string): string[] {
      // In a server from before 2017, the first channel has the server's id. Listing that channel
      // must not open the whole server.
      const server = client.channels.cache.has(guild) || known.has(guild) ? [] : [guild];
      return parent_id ? [parent_id, ...server] : server;
    },
    async roomOf({ channel_id: id, guild_id, author }: Origin, signal: AbortSignal): Promise<Room> {
      if (!guild_id) return directRoom(id, author?.id ?? (await personIn(id, signal)));
      return guildRoom(await channel(id, signal), guild_id);
    },
    async channelId({ chat, thread }: Place, signal?: AbortSignal): Promise<string> {
      if (!isSnowflake(thread ?? chat)) {
        throw new ApiError({ outcome: "refused", reason: "A Discord id is all digits." });
      }
      const id = thread ?? known.get(chat);
      if (id !== undefined) return id;
      const found = await lookUp(chat, signal);
      if (!("channels" in found)) return found.id;
      const reason = `${chat} is a server or a category. Post in one of its channels.`;
      throw new ApiError({ outcome: "refused", reason });
    },
  };
}

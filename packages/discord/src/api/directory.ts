import type { Place } from "@turnkeeper/core/adapter";
import { ChannelType, type Client, type GuildBasedChannel, RESTJSONErrorCodes } from "discord.js";
import * as z from "zod";
import { ApiError, hasCode, unlessDenied } from "./failures.js";
import { channelSchema, type RawChannel } from "./payloads.js";
import type { Api } from "./rest.js";
import { isSnowflake } from "./snowflake.js";

/** A channel in Discord's sense, so also a thread or a direct chat, with its place in Turnkeeper. */
export interface ChannelRef {
  id: string;
  place: Place;
  /** The server's id. It is absent in a direct chat. */
  guild: string | undefined;
  isPrivateThread?: boolean;
}

/** A server or a category. */
export interface ChannelGroup {
  guild: string;
  /** Every channel under it, also those that the bot cannot view. */
  channels: RawChannel[];
}

export const THREAD_TYPES: readonly number[] = [
  ChannelType.AnnouncementThread,
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
];

/** Channels that hold threads, and no messages of their own. */
export const FORUM_TYPES: readonly number[] = [ChannelType.GuildForum, ChannelType.GuildMedia];

/** Channels in which a thread can begin from a message. */
export const TEXT_TYPES: readonly number[] = [ChannelType.GuildText, ChannelType.GuildAnnouncement];

export const directRef = (id: string, person: string): ChannelRef => ({
  id,
  guild: undefined,
  place: { chat: person },
});

export const threadRef = (id: string, parent: string, guild: string): ChannelRef => ({
  id,
  guild,
  place: { chat: parent, thread: id },
});

export function guildRef({ id, type, parent_id }: RawChannel, guild: string): ChannelRef {
  if (!THREAD_TYPES.includes(type) || !parent_id) return { id, guild, place: { chat: id } };
  const isPrivateThread = type === ChannelType.PrivateThread;
  return { ...threadRef(id, parent_id, guild), isPrivateThread };
}

export const rawChannelOf = ({ id, type, parentId, guildId }: GuildBasedChannel): RawChannel => ({
  id,
  type,
  parent_id: parentId,
  guild_id: guildId,
});

/** The remedy for a listed id that no message can match, though it names a channel. */
export function listingMistake(listed: string, { id, type }: RawChannel): string | undefined {
  if (type !== ChannelType.DM || id !== listed) return undefined;
  return `${listed} is the id of a direct chat. List the person's own id instead.`;
}

/** What a gateway event says of where it happened. */
interface Origin {
  channel_id: string;
  guild_id?: string | undefined;
  author?: { id: string };
}

/** Finds Discord's channels by their ids, and translates between channels and places. */
export interface Directory {
  /** The channel's id for each chat met so far. The two ids differ only for a direct chat. */
  readonly channelIds: Map<string, string>;
  /** The channel in which an event happened. */
  refOf(origin: Origin, signal: AbortSignal): Promise<ChannelRef>;
  /** A channel, from the client's cache if it is there. */
  channel(id: string, signal?: AbortSignal): Promise<RawChannel>;
  /** The ids of a channel's category and server, nearest first. */
  ancestors(channel: RawChannel, guild: string): string[];
  /** Finds what a listed id names: a group, a channel, a thread, or a person's direct chat. */
  lookUp(id: string, signal?: AbortSignal): Promise<RawChannel | ChannelGroup>;
  /** The place that a listed id names. An id that Discord does not know counts as a chat's. */
  placeOf(id: string): Promise<Place>;
  /** The channel that shows a place's messages. */
  resolve(place: Place, signal?: AbortSignal): Promise<{ id: string; isForum: boolean }>;
}

export function createDirectory(client: Client, api: Api): Directory {
  const channelIds = new Map<string, string>();
  const forums = new Set<string>();

  const fetchChannel = (id: string, signal?: AbortSignal): Promise<RawChannel> =>
    api.call(`GET /channels/${id}`, channelSchema, { signal });

  async function channel(id: string, signal?: AbortSignal): Promise<RawChannel> {
    const cached = client.channels.cache.get(id);
    return cached && !cached.isDMBased() ? rawChannelOf(cached) : fetchChannel(id, signal);
  }

  async function fetchGroup(
    id: string,
    guild: string,
    signal?: AbortSignal,
  ): Promise<ChannelGroup> {
    const all = await api.call(`GET /guilds/${guild}/channels`, z.array(channelSchema), { signal });
    const channels = all.filter(
      ({ type, parent_id }) =>
        type !== ChannelType.GuildCategory && (id === guild || id === parent_id),
    );
    return { guild, channels };
  }

  /** An id does not tell what it names, so it is tried as a channel's, a server's and a person's. */
  async function fetchAny(id: string, signal?: AbortSignal): Promise<RawChannel | ChannelGroup> {
    try {
      return await fetchChannel(channelIds.get(id) ?? id, signal);
    } catch (error) {
      if (!hasCode(error, RESTJSONErrorCodes.UnknownChannel)) throw error;
      const server = await unlessDenied(fetchGroup(id, id, signal));
      const body = { recipient_id: id };
      return server ?? api.call("POST /users/@me/channels", channelSchema, { body, signal });
    }
  }

  async function lookUp(id: string, signal?: AbortSignal): Promise<RawChannel | ChannelGroup> {
    // The bot may view a category's channels, yet not the category.
    const cached = client.channels.cache.get(id);
    if (cached?.type === ChannelType.GuildCategory) return fetchGroup(id, cached.guildId, signal);
    const found = await fetchAny(id, signal);
    if ("channels" in found) return found;
    if (found.type === ChannelType.GuildCategory && found.guild_id) {
      return fetchGroup(id, found.guild_id, signal);
    }
    channelIds.set(id, found.id);
    if (FORUM_TYPES.includes(found.type)) forums.add(found.id);
    return found;
  }

  /** The person at the other end of a direct chat. */
  async function recipientOf(id: string, signal: AbortSignal): Promise<string> {
    for (const [person, channelId] of channelIds) if (channelId === id) return person;
    return (await fetchChannel(id, signal)).recipients?.[0]?.id ?? id;
  }

  async function channelIdOf({ chat, thread }: Place, signal?: AbortSignal): Promise<string> {
    if (!isSnowflake(thread ?? chat)) {
      throw new ApiError({ outcome: "refused", reason: "A Discord id is all digits." });
    }
    const id = thread ?? channelIds.get(chat);
    if (id !== undefined) return id;
    const found = await lookUp(chat, signal);
    if (!("channels" in found)) return found.id;
    const reason = `${chat} is a server or a category. Post in one of its channels.`;
    throw new ApiError({ outcome: "refused", reason });
  }

  return {
    channelIds,
    lookUp,
    channel,
    ancestors({ parent_id }: RawChannel, guild: string): string[] {
      // In a server from before 2017, the first channel has the server's id. Listing that channel
      // must not open the whole server.
      const server = client.channels.cache.has(guild) || channelIds.has(guild) ? [] : [guild];
      return parent_id ? [parent_id, ...server] : server;
    },
    async refOf({ channel_id: id, guild_id, author }: Origin, signal): Promise<ChannelRef> {
      if (!guild_id) return directRef(id, author?.id ?? (await recipientOf(id, signal)));
      return guildRef(await channel(id, signal), guild_id);
    },
    async placeOf(id: string): Promise<Place> {
      const found = await unlessDenied(channel(id));
      return found?.guild_id ? guildRef(found, found.guild_id).place : { chat: id };
    },
    async resolve(place: Place, signal?: AbortSignal): Promise<{ id: string; isForum: boolean }> {
      const id = await channelIdOf(place, signal);
      return { id, isForum: forums.has(id) };
    },
  };
}

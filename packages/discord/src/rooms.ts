import type { Place } from "@turnkeeper/core/adapter";
import { ChannelType, type Client, type GuildBasedChannel, RESTJSONErrorCodes } from "discord.js";
import type { Api } from "./api.js";
import { ApiError, hasCode } from "./failures.js";
import { channelSchema, type RawChannel } from "./payloads.js";
import { isSnowflake } from "./snowflake.js";

/** A Discord channel of any kind, and the place that it is to us. */
export interface Room {
  id: string;
  place: Place;
  /** Absent in a direct chat. */
  guild: string | undefined;
}

const THREAD_TYPES: readonly number[] = [
  ChannelType.AnnouncementThread,
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
];

/** These hold threads, and no messages of their own. */
export const FORUM_TYPES: readonly number[] = [ChannelType.GuildForum, ChannelType.GuildMedia];

export const threadRoom = (id: string, parent: string, guild: string): Room => ({
  id,
  guild,
  place: { chat: parent, thread: id },
});

export function guildRoom({ id, type, parent_id }: RawChannel, guild: string): Room {
  const isThread = THREAD_TYPES.includes(type) && parent_id;
  return isThread ? threadRoom(id, parent_id, guild) : { id, guild, place: { chat: id } };
}

export const cachedRoom = (channel: GuildBasedChannel): Room =>
  guildRoom({ id: channel.id, type: channel.type, parent_id: channel.parentId }, channel.guildId);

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
  if (type === ChannelType.GuildCategory) return `${listed} is a category. List its channels.`;
  if (type !== ChannelType.DM || id !== listed) return undefined;
  return `${listed} is the id of a direct chat. List the person's own id instead.`;
}

export interface Directory {
  /** The Discord channel of each chat met so far. They differ for a direct chat. */
  readonly known: Map<string, string>;
  roomOf(origin: Origin, signal: AbortSignal): Promise<Room>;
  /** Finds what a listed id names: a channel, a thread, or a person, whose direct chat it opens. */
  lookUp(id: string, signal?: AbortSignal): Promise<RawChannel>;
  channelId(place: Place, signal?: AbortSignal): Promise<string>;
}

export function createDirectory(client: Client, api: Api): Directory {
  const known = new Map<string, string>();

  const fetchChannel = (id: string, signal?: AbortSignal): Promise<RawChannel> =>
    api.call(`GET /channels/${id}`, channelSchema, { signal });

  async function lookUp(id: string, signal?: AbortSignal): Promise<RawChannel> {
    const channel = await fetchChannel(known.get(id) ?? id, signal).catch((error: unknown) => {
      if (!hasCode(error, RESTJSONErrorCodes.UnknownChannel)) throw error;
      const body = { recipient_id: id };
      return api.call("POST /users/@me/channels", channelSchema, { body, signal });
    });
    known.set(id, channel.id);
    return channel;
  }

  /** Who is at the other end of a direct chat. */
  async function personIn(id: string, signal: AbortSignal): Promise<string> {
    for (const [person, channel] of known) if (channel === id) return person;
    return (await fetchChannel(id, signal)).recipients?.[0]?.id ?? id;
  }

  return {
    known,
    lookUp,
    async roomOf({ channel_id: id, guild_id, author }: Origin, signal: AbortSignal): Promise<Room> {
      if (!guild_id) return directRoom(id, author?.id ?? (await personIn(id, signal)));
      const cached = client.channels.cache.get(id);
      if (cached && !cached.isDMBased()) return cachedRoom(cached);
      return guildRoom(await fetchChannel(id, signal), guild_id);
    },
    async channelId({ chat, thread }: Place, signal?: AbortSignal): Promise<string> {
      if (!isSnowflake(thread ?? chat)) {
        throw new ApiError({ outcome: "refused", reason: "A Discord id is all digits." });
      }
      return thread ?? known.get(chat) ?? (await lookUp(chat, signal)).id;
    },
  };
}

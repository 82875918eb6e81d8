import { setImmediate as nextTurn } from "node:timers/promises";
import { ChannelType } from "discord.js";
import type { Cursors } from "./cursors.js";
import { isDenied } from "./failures.js";
import type { Intake } from "./intake.js";
import type { Deafness, Link } from "./link.js";
import { type RawChannel, threadListSchema } from "./payloads.js";
import {
  cachedRoom,
  directRoom,
  FORUM_TYPES,
  faultOf,
  type Group,
  guildRoom,
  TEXT_TYPES,
} from "./rooms.js";
import { lastIdAt, timeOf } from "./snowflake.js";
import { persist } from "./waiting.js";

/** Few enough to leave most of the global rate limit to replies. */
const AT_ONCE = 4;
const CLOCK_MARGIN_MS = 60_000;

const PARENT_TYPES = [...TEXT_TYPES, ...FORUM_TYPES];

const archivedAt = (thread: RawChannel): string => thread.thread_metadata?.archive_timestamp ?? "";

/** Finds every room of every listed chat, and has the intake catch up on each. */
export async function sweep(
  link: Link,
  { intake, cursors }: { intake: Intake; cursors: Cursors },
  deaf: Deafness,
  signal: AbortSignal,
): Promise<void> {
  const { client, api, directory, inbox, listing, report } = link;
  const startedAt = Date.now();
  const startId = lastIdAt(startedAt);
  const activeByGuild = new Map<string, RawChannel[]>();

  const note = async (key: string): Promise<string | undefined> =>
    (await inbox.notes.list(key)).get(key);

  async function activeThreads(guild: string): Promise<RawChannel[]> {
    const request = `GET /guilds/${guild}/threads/active`;
    const threads =
      activeByGuild.get(guild) ?? (await api.call(request, threadListSchema, { signal })).threads;
    activeByGuild.set(guild, threads);
    return threads;
  }

  /** Pages through a list until `next` gives nothing. */
  async function listThreads(
    path: string,
    next: (last: RawChannel) => string | undefined,
  ): Promise<RawChannel[]> {
    const all: RawChannel[] = [];
    for (let query: string | undefined = ""; query !== undefined; ) {
      const request: string = `GET ${path}?limit=100${query}`;
      const page = await api.call(request, threadListSchema, { signal });
      all.push(...page.threads);
      const last = page.has_more ? page.threads.at(-1) : undefined;
      const before = last && next(last);
      query = before && `&before=${encodeURIComponent(before)}`;
    }
    return all;
  }

  async function sweepThreads(parent: RawChannel, guild: string): Promise<void> {
    const catchUp = async (threads: RawChannel[]): Promise<void> => {
      for (const thread of threads.filter(({ parent_id }) => parent_id === parent.id)) {
        await intake.catchUp(guildRoom(thread, guild), thread.last_message_id);
      }
    };
    // A thread archived before the last whole sweep was read by that sweep.
    const key = `swept:${parent.id}`;
    const swept = (await note(key)) ?? timeOf((await note(`read:from:${parent.id}`)) ?? "0");
    const since = Number(swept) - CLOCK_MARGIN_MS;
    await catchUp(await activeThreads(guild));
    await catchUp(
      await listThreads(`/channels/${parent.id}/threads/archived/public`, (last) =>
        Date.parse(archivedAt(last)) > since ? archivedAt(last) : undefined,
      ),
    );
    if (parent.type === ChannelType.GuildText) {
      const joined = `/channels/${parent.id}/users/@me/threads/archived/private`;
      await catchUp(await listThreads(joined, ({ id }) => id));
    }
    signal.throwIfAborted();
    await inbox.notes.set(key, String(startedAt));
  }

  async function rememberDirect(person: string, channel: string): Promise<void> {
    const key = `direct:${person}`;
    if ((await note(key)) !== channel) await inbox.notes.set(key, channel);
  }

  async function sweepGroup(id: string, { guild, channels }: Group): Promise<void> {
    for (const channel of channels)
      await listing.learn(channel.id, directory.above(channel, guild));
    const under = channels.filter((channel) => listing.settings({ chat: channel.id })?.id === id);
    await sweepAll(under.map((channel) => channel.id));
    signal.throwIfAborted();
    await cursors.setSurveyed(id, startId);
  }

  async function sweepChat(id: string): Promise<void> {
    const channel = await directory.lookUp(id, signal);
    if ("channels" in channel) return sweepGroup(id, channel);
    const { guild_id: guild, type } = channel;
    const fault = faultOf(id, channel);
    if (fault) return report({ level: "warn", event: "discord-chat-unreadable", message: fault });
    if (!guild) await rememberDirect(id, channel.id);
    await cursors.follow({ chat: id }, startId);
    if (!FORUM_TYPES.includes(type)) {
      const room = guild ? guildRoom(channel, guild) : directRoom(channel.id, id);
      await intake.catchUp(room, undefined);
    }
    if (guild && PARENT_TYPES.includes(type)) await sweepThreads(channel, guild);
  }

  async function work(queue: string[]): Promise<void> {
    for (let id = queue.shift(); id !== undefined; id = queue.shift()) {
      const chat = id;
      const explain = (error: unknown): string =>
        `Cannot look for missed messages in Discord chat ${chat}. ${api.describe(error)}`;
      await persist(
        () =>
          sweepChat(chat).catch((error: unknown) => {
            if (!isDenied(error)) throw error;
            // A listed server may well have channels that are closed to the bot.
            if (listing.settings({ chat })?.id !== chat) return;
            report({ level: "warn", event: "discord-chat-unreadable", message: explain(error) });
          }),
        signal,
        (error) => deaf(`chat ${chat}`, explain(error)),
      );
      if (!signal.aborted) deaf(`chat ${chat}`, undefined);
    }
  }

  async function sweepAll(chats: readonly string[]): Promise<void> {
    const queue = [...chats];
    await Promise.all(Array.from({ length: AT_ONCE }, () => work(queue)));
  }

  async function findChats(): Promise<string[]> {
    // By the next turn of the loop, discord.js has cached the server whose packet began this sweep.
    await nextTurn();
    for (const id of listing.ids()) await cursors.start(id, startId);
    if (!listing.isFunction()) return listing.ids();
    // A function cannot be enumerated: its chats are those it has listed, and lists in the servers.
    for (const channel of client.channels.cache.values()) {
      if (channel.isDMBased() || channel.type === ChannelType.GuildCategory) continue;
      const { place } = cachedRoom(channel);
      if (listing.settings(place)) await cursors.start(place.chat, startId);
    }
    return cursors.chats();
  }

  const warn = (error: unknown): void =>
    deaf("chats", `Cannot look for missed messages on Discord. ${api.describe(error)}`);
  const chats = await persist(findChats, signal, warn);
  if (!signal.aborted) deaf("chats", undefined);
  await sweepAll(chats ?? []);
}

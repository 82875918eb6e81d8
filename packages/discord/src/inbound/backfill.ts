import { setImmediate } from "node:timers/promises";
import { readNote, updateNote, warn } from "@turnkeeper/channel-kit";
import { ChannelType } from "discord.js";
import {
  type ChannelGroup,
  directRef,
  FORUM_TYPES,
  guildRef,
  listingMistake,
  rawChannelOf,
  TEXT_TYPES,
} from "../api/directory.js";
import { type RawChannel, threadListSchema } from "../api/payloads.js";
import { retryUnlessDenied } from "../api/retry.js";
import { lastIdAt, timeOf } from "../api/snowflake.js";
import type { Context, Session } from "./context.js";
import type { Intake } from "./intake.js";

/** Few enough chats at a time to leave most of the global rate limit to replies. */
const CONCURRENCY = 4;
/** How far this machine's clock may differ from Discord's. */
const CLOCK_MARGIN_MS = 60_000;
/** A note with the channel id of a person's direct chat. */
const DIRECT_CHAT = "direct:";
/** A note with the time at which all of a channel's threads were last caught up. */
const THREADS_READ_AT = "swept:";

const PARENT_TYPES = [...TEXT_TYPES, ...FORUM_TYPES];

const archivedAt = (thread: RawChannel): string => thread.thread_metadata?.archive_timestamp ?? "";

/** Saves the requests that finding each person's direct chat would take. */
export async function loadDirectChats({ inbox, directory }: Context): Promise<void> {
  for (const [key, channel] of await inbox.notes.list(DIRECT_CHAT)) {
    directory.channelIds.set(key.slice(DIRECT_CHAT.length), channel);
  }
}

/** Finds every channel and thread of every listed chat, and has the intake catch up on each. */
export async function backfill(session: Session, intake: Intake): Promise<void> {
  const { client, api, directory, inbox, access, cursors, health, signal } = session;
  const startedAt = Date.now();
  const startId = lastIdAt(startedAt);
  const activeByGuild = new Map<string, RawChannel[]>();

  async function activeThreads(guild: string): Promise<RawChannel[]> {
    const request = `GET /guilds/${guild}/threads/active`;
    const threads =
      activeByGuild.get(guild) ?? (await api.call(request, threadListSchema, { signal })).threads;
    activeByGuild.set(guild, threads);
    return threads;
  }

  /** Pages through a list of threads. `nextBefore` gives the next page's bound, or ends the paging. */
  async function listThreads(
    path: string,
    nextBefore: (last: RawChannel) => string | undefined,
  ): Promise<RawChannel[]> {
    const all: RawChannel[] = [];
    for (let query: string | undefined = ""; query !== undefined; ) {
      const request: string = `GET ${path}?limit=100${query}`;
      const page = await api.call(request, threadListSchema, { signal });
      all.push(...page.threads);
      const last = page.has_more ? page.threads.at(-1) : undefined;
      const before = last && nextBefore(last);
      query = before && `&before=${encodeURIComponent(before)}`;
    }
    return all;
  }

  async function backfillThreads(parent: RawChannel, guild: string): Promise<void> {
    async function catchUp(threads: RawChannel[], isArchived: boolean): Promise<void> {
      for (const thread of threads.filter(({ parent_id }) => parent_id === parent.id)) {
        const lastId = thread.last_message_id;
        await intake.catchUp(guildRef(thread, guild), { lastId, isArchived });
      }
    }
    // A thread that was archived before the last whole backfill was read by that backfill.
    const readAt =
      (await readNote(inbox.notes, THREADS_READ_AT + parent.id)) ??
      timeOf((await cursors.startOf(parent.id)) ?? "0");
    const since = Number(readAt) - CLOCK_MARGIN_MS;
    await catchUp(await activeThreads(guild), false);
    const archived = await listThreads(`/channels/${parent.id}/threads/archived/public`, (last) =>
      Date.parse(archivedAt(last)) > since ? archivedAt(last) : undefined,
    );
    await catchUp(archived, true);
    if (parent.type === ChannelType.GuildText) {
      const joined = `/channels/${parent.id}/users/@me/threads/archived/private`;
      await catchUp(await listThreads(joined, ({ id }) => id), true);
    }
    signal.throwIfAborted();
    await inbox.notes.set(THREADS_READ_AT + parent.id, String(startedAt));
  }

  async function backfillGroup(id: string, { guild, channels }: ChannelGroup): Promise<void> {
    for (const channel of channels) {
      await access.saveAncestors(channel.id, directory.ancestors(channel, guild));
    }
    const ids = channels.map((channel) => channel.id);
    await backfillChats(ids.filter((chat) => access.settings({ chat })?.id === id));
    signal.throwIfAborted();
    await cursors.setScanned(id, startId);
  }

  async function backfillChat(id: string): Promise<void> {
    const found = await directory.lookUp(id, signal);
    if ("channels" in found) return backfillGroup(id, found);
    const { guild_id: guild, type } = found;
    const mistake = listingMistake(id, found);
    if (mistake) return warn(session, "chat-unreadable", mistake);
    if (!guild) await updateNote(inbox.notes, DIRECT_CHAT + id, found.id);
    await cursors.startPlace({ chat: id }, startId);
    if (!FORUM_TYPES.includes(type)) {
      await intake.catchUp(guild ? guildRef(found, guild) : directRef(found.id, id));
    }
    if (guild && PARENT_TYPES.includes(type)) await backfillThreads(found, guild);
  }

  /** Health fails for as long as `task` does. */
  async function keepTrying<T>(
    subject: string,
    task: () => Promise<T>,
    { mayBeDenied }: { mayBeDenied: boolean },
  ): Promise<T | undefined> {
    const explain = (error: unknown): string =>
      `Cannot look for missed messages in ${subject}. ${api.describe(error)}`;
    const result = await retryUnlessDenied(task, {
      signal,
      onFailure: (error) => health(subject, explain(error)),
      onDenied: (error) => mayBeDenied || warn(session, "chat-unreadable", explain(error)),
    });
    // A newer backfill may have taken over, and its failures must stay.
    if (!signal.aborted) health(subject, undefined);
    return result;
  }

  async function backfillChats(chats: readonly string[]): Promise<void> {
    const remaining = chats.values();
    async function work(): Promise<void> {
      for (const chat of remaining) {
        // A listed server may well have channels that are closed to the bot.
        const mayBeDenied = access.settings({ chat })?.id !== chat;
        await keepTrying(`Discord chat ${chat}`, () => backfillChat(chat), { mayBeDenied });
      }
    }
    await Promise.all(Array.from({ length: CONCURRENCY }, work));
  }

  async function findChats(): Promise<string[]> {
    // By the next turn of the event loop, discord.js has cached the server whose event led here.
    await setImmediate();
    for (const id of access.ids()) await cursors.start(id, startId);
    if (!access.isFunction()) return access.ids();
    // A function cannot be enumerated. It is asked about each cached channel, and the chats that it
    // listed earlier are known by their cursors.
    for (const channel of client.channels.cache.values()) {
      if (channel.isDMBased() || channel.type === ChannelType.GuildCategory) continue;
      const { place } = guildRef(rawChannelOf(channel), channel.guildId);
      if (access.settings(place)) await cursors.start(place.chat, startId);
    }
    return cursors.chats();
  }

  await backfillChats((await keepTrying("Discord", findChats, { mayBeDenied: false })) ?? []);
}

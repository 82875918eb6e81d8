// Discord does not replay the edits and deletions that happened while the bot was away. They are
// found by comparing the messages that the inbox has with the channel's history.
import type { Place } from "@turnkeeper/core/adapter";
import { unlessAborted } from "@turnkeeper/waiting";
import { RESTJSONErrorCodes as Codes } from "discord.js";
import { type ChannelRef, FORUM_TYPES } from "../api/directory.js";
import { hasCode, isDenied, unlessDenied } from "../api/failures.js";
import { fetchMessage, fetchPage, PAGE_SIZE } from "../api/history.js";
import type { Message } from "../api/message.js";
import { channelSchema } from "../api/payloads.js";
import { compareIds, idAfter, isAfter, isSnowflake } from "../api/snowflake.js";
import { type Context, waitForDiscord } from "./context.js";
import { passEdit } from "./reader.js";
import { titleId } from "./thread-header.js";

/** How many of a conversation's latest messages are compared. */
const MOST_MESSAGES = 500;
/** Bounds the requests where the stored messages lie far apart, as with `unaddressed: "ignore"`. */
const MOST_PAGES = 20;

interface Comparison {
  /** The messages that are still there, as they now stand. */
  present: Message[];
  deleted: string[];
  isChannelGone?: boolean;
}

/** Looks for `ids` in a channel's history, newest first. An id that cannot be checked is in neither list. */
async function compare(
  { api, signal }: Context,
  channel: string,
  ids: readonly string[],
): Promise<Comparison> {
  const result: Comparison = { present: [], deleted: [] };
  let unchecked = ids.toSorted(compareIds);
  try {
    for (let pages = 0; pages < MOST_PAGES; pages += 1) {
      const newest = unchecked.at(-1);
      if (newest === undefined) break;
      const page = await fetchPage(api, channel, `before=${idAfter(newest)}`, signal);
      if (page.length === 0) {
        // Without Read Message History, Discord gives an empty page and no error. A request for one
        // message does fail then, and it fails with another code if the message is gone.
        await fetchMessage(api, channel, newest, signal);
        break;
      }
      // A page that is not full reaches back to the channel's beginning.
      const pageStart = page.length === PAGE_SIZE ? (page[0]?.id ?? "0") : "0";
      for (const id of unchecked.filter((one) => !isAfter(pageStart, one))) {
        const message = page.find((other) => other.id === id);
        if (message) result.present.push(message);
        else result.deleted.push(id);
      }
      unchecked = unchecked.filter((id) => isAfter(pageStart, id));
    }
  } catch (error) {
    result.isChannelGone = hasCode(error, Codes.UnknownChannel);
    if (hasCode(error, Codes.UnknownMessage, Codes.UnknownChannel))
      result.deleted.push(...unchecked);
    else if (!isDenied(error)) throw error;
  }
  return result;
}

/** Only Discord's code for an unknown channel counts. A channel that is closed to the bot has another. */
export async function isGone({ api, signal }: Context, channel: string): Promise<boolean> {
  try {
    await api.call(`GET /channels/${channel}`, channelSchema, { signal });
    return false;
  } catch (error) {
    if (!isDenied(error)) throw error;
    return hasCode(error, Codes.UnknownChannel);
  }
}

/** A thread's starter, and a message that the starter quotes, are in the parent channel. */
async function idsInParent(
  { directory, signal }: Context,
  { place: { chat, thread } }: ChannelRef,
  ids: readonly string[],
): Promise<string[]> {
  const older = ids.filter((id) => thread && !isAfter(id, thread));
  if (older.length === 0) return [];
  // The first message of a forum's post is in the post itself.
  const parent = await unlessDenied(directory.channel(chat, signal));
  return parent && FORUM_TYPES.includes(parent.type) ? [] : older;
}

/** Tells the inbox of a channel's missed deletions and edits, once after each gap. Call it in the channel's queue. */
export async function reconcile(context: Context, channel: ChannelRef): Promise<void> {
  const { inbox, bot, reconciled, signal } = context;
  if (reconciled.get(channel.id) === "done") return;
  // A new gap removes this mark, and the comparison then counts as too early.
  reconciled.set(channel.id, "started");
  const stored = (await inbox.recent?.(channel.place, MOST_MESSAGES)) ?? [];
  const ids = stored.map(({ id }) => id).filter(isSnowflake);
  const inParent = await idsInParent(context, channel, ids);
  const inChannel = ids.filter((id) => !inParent.includes(id));
  const results = [
    await compare(context, channel.place.chat, inParent),
    await compare(context, channel.id, inChannel),
  ];
  signal.throwIfAborted();

  const deleted = results.flatMap((result) => result.deleted);
  if (channel.place.thread && results[1]?.isChannelGone) deleted.push(titleId(channel.id));
  if (deleted.length > 0) await inbox.deleted(channel.place, deleted);
  if (results[1]?.isChannelGone) await inbox.gone?.(channel.place);
  // The inbox would take the edit of a message that it has only as a quote for a new message.
  const onlyQuoted = new Set(stored.flatMap(({ id, onlyQuoted }) => (onlyQuoted ? id : [])));
  const present = results.flatMap((result) => result.present);
  for (const message of present.sort((a, b) => compareIds(a.id, b.id))) {
    if (message.author.id === bot.id || onlyQuoted.has(message.id)) continue;
    await passEdit(context, channel, message);
  }
  if (reconciled.has(channel.id)) reconciled.set(channel.id, "done");
}

/**
 * As `reconcile`, for a conversation that is about to get a turn. A request that waited in the store
 * would otherwise run before the gateway is connected, or on a machine that has no gateway.
 */
export async function reconcilePlace(context: Context, place: Place): Promise<void> {
  const { directory, reconciled, signal } = context;

  async function attempt(): Promise<void> {
    const { id, isForum } = await directory.resolve(place, signal);
    if (isForum || reconciled.get(id) === "done") return;
    const isDirect = id !== (place.thread ?? place.chat);
    const parent = isDirect ? undefined : await unlessDenied(directory.channel(place.chat, signal));
    const channel = { id, place, guild: parent?.guild_id ?? undefined };
    await context.queues(id, () => reconcile(context, channel));
  }

  // A chat that Discord denies has no history to compare. The turn's reply will report the denial.
  const waiting = `A turn in Discord chat ${place.chat} waits for the chat's history.`;
  await unlessAborted(waitForDiscord(context, waiting, attempt), signal);
}

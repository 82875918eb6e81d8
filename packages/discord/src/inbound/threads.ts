import { BoundedMap, readNote, updateNote, warn } from "@turnkeeper/channel-kit";
import type { InboundMessage } from "@turnkeeper/core/adapter";
import { RESTJSONErrorCodes } from "discord.js";
import { type ChannelRef, TEXT_TYPES, threadRef } from "../api/directory.js";
import { ApiError, hasCode, isDenied } from "../api/failures.js";
import type { Message } from "../api/message.js";
import { ignoredBody } from "../api/rest.js";
import { LONGEST_WAIT_MS } from "../api/retry.js";
import { isAfter } from "../api/snowflake.js";
import { privateThreadKey } from "../notes.js";
import { threadTitle } from "../outbound/title.js";
import type { Context } from "./context.js";
import { isFromBot } from "./translate.js";

/** A note with a thread's `ThreadState`. */
const STATE = "read:opened:";
/** A note with the last question of a channel that was answered there, as no thread could be opened. */
const ANSWERED_IN_PLACE = "read:in-place:";

/**
 * - `opening`: the bot made the thread for a question, or the thread is a forum's new post, and the inbox may not have that question yet.
 * - `ours`: the same, and the inbox has the question.
 * - `theirs`: somebody else made the thread, and the inbox has its header.
 */
type ThreadState = "opening" | "ours" | "theirs";

export async function threadState(
  { inbox }: Context,
  id: string,
): Promise<ThreadState | undefined> {
  const state = await readNote(inbox.notes, STATE + id);
  return state === undefined || state === "opening" || state === "ours" ? state : "theirs";
}

export async function setThreadState(
  { inbox, signal }: Context,
  id: string,
  state: ThreadState,
): Promise<void> {
  signal.throwIfAborted();
  await inbox.notes.set(STATE + id, state);
}

export async function markIfPrivate({ inbox }: Context, channel: ChannelRef): Promise<void> {
  if (channel.isPrivateThread) await updateNote(inbox.notes, privateThreadKey(channel.id), "yes");
}

/** Whether the talk in a thread goes on without mentions. */
export async function isOurThread(context: Context, id: string): Promise<boolean> {
  const state = await threadState(context, id);
  return state === "opening" || state === "ours";
}

/**
 * Makes a forum's new post the bot's own thread, so that it is answered without a mention. Only in a
 * forum does a thread hold the message that has its id.
 */
export async function takeForumPost(
  context: Context,
  { id, place }: ChannelRef,
  message: Message,
): Promise<void> {
  const isQuestion = place.thread && message.id === id && !isFromBot(message);
  if (!isQuestion || context.access.settings(place)?.threads === false) return;
  if (!(await threadState(context, id))) await setThreadState(context, id, "opening");
}

/** The thread that the bot opened for a message of `channel`, if it opened one. */
export async function threadOpenedFor(
  context: Context,
  { id, guild, place }: ChannelRef,
  message: string,
): Promise<ChannelRef | undefined> {
  const hasThread = guild && !place.thread && (await isOurThread(context, message));
  return hasThread ? threadRef(message, id, guild) : undefined;
}

/**
 * Opens a thread for each question, where a chat has `threads`. A thread has the id of the message
 * that it began from, so Discord makes no second one. Where a question goes is saved before the inbox
 * gets it, so that a repeat of the question goes to the same conversation and is recognised there.
 */
interface ThreadOpener {
  /** A thread's channel, if questions open threads there. */
  parentOf(thread: ChannelRef): Promise<ChannelRef | undefined>;
  /** The thread that a message belongs in, or nothing if the message stays in its channel. */
  open(channel: ChannelRef, message: InboundMessage): Promise<ChannelRef | undefined>;
}

function titleOf({ text, attachments, sender }: InboundMessage, handle: string): string {
  const words = text.replaceAll(`@${handle}`, " ").trim();
  return threadTitle(words || attachments?.[0]?.name || sender.name);
}

const isLongWait = (error: unknown): boolean =>
  error instanceof ApiError && (error.waitMs ?? 0) > LONGEST_WAIT_MS;

export function createThreadOpener(context: Context): ThreadOpener {
  const { client, api, directory, bot, inbox, access, signal } = context;
  const lastWarning = new BoundedMap<string>();

  const wantsThreads = async (chat: string): Promise<boolean> =>
    access.settings({ chat })?.threads === true &&
    TEXT_TYPES.includes((await directory.channel(chat, signal)).type);

  /** Discord would let the bot open a thread in which it then cannot answer. */
  function isMutedInThreads(id: string): boolean {
    const channel = client.channels.cache.get(id);
    const may = channel && !channel.isDMBased() ? channel.permissionsFor(bot.id) : undefined;
    return !!may?.has("ViewChannel") && !may.has("SendMessagesInThreads");
  }

  /** Resolves to the reason why there is no thread, or to nothing once there is one. */
  async function create(channel: string, message: InboundMessage): Promise<string | undefined> {
    if (isMutedInThreads(channel)) return "Give the bot Send Messages in Threads there.";
    const request = `POST /channels/${channel}/messages/${message.id}/threads`;
    const body = { name: titleOf(message, bot.handle) };
    try {
      await api.call(request, ignoredBody, { body, signal });
    } catch (error) {
      if (hasCode(error, RESTJSONErrorCodes.MissingPermissions, RESTJSONErrorCodes.MissingAccess)) {
        return "Give the bot Create Public Threads there.";
      }
      if (hasCode(error, RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage)) return undefined;
      if (isDenied(error) || isLongWait(error)) return api.describe(error);
      throw error;
    }
    return undefined;
  }

  return {
    parentOf: async ({ guild, place: { chat } }) =>
      (await wantsThreads(chat)) ? { id: chat, guild, place: { chat } } : undefined,
    async open(channel: ChannelRef, message: InboundMessage): Promise<ChannelRef | undefined> {
      const { id, guild, place } = channel;
      if (!guild || place.thread) return undefined;
      if (await threadState(context, message.id))
        return threadOpenedFor(context, channel, message.id);
      const thread = threadRef(message.id, id, guild);
      const isDue =
        (await wantsThreads(id)) &&
        access.settings(thread.place) &&
        isAfter(message.id, (await readNote(inbox.notes, ANSWERED_IN_PLACE + id)) ?? "0") &&
        (await inbox.wouldAnswer?.(place, message));
      if (!isDue) return undefined;

      const obstacle = await create(id, message);
      if (obstacle === undefined) {
        await setThreadState(context, thread.id, "opening");
        return thread;
      }
      signal.throwIfAborted();
      await inbox.notes.set(ANSWERED_IN_PLACE + id, message.id);
      if (lastWarning.get(id) !== obstacle) {
        lastWarning.set(id, obstacle);
        const text = `Cannot open a thread in Discord channel ${id}, so the answer goes there. ${obstacle}`;
        warn(context, "thread-failed", text);
      }
      return undefined;
    },
  };
}

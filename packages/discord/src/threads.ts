import type { InboundMessage } from "@turnkeeper/core/adapter";
import { RESTJSONErrorCodes } from "discord.js";
import { ignoredBody } from "./api.js";
import type { Cursors } from "./cursors.js";
import { ApiError, hasCode, isDenied } from "./failures.js";
import type { Link } from "./link.js";
import { Recent } from "./recent.js";
import { type Room, TEXT_TYPES, threadRoom } from "./rooms.js";
import { shorten } from "./shorten.js";
import { LONGEST_WAIT_MS } from "./waiting.js";

const LONGEST_TITLE = 100;

/**
 * Opens a thread for each question, where a chat has `threads`. A thread has the id of the message
 * that it began from, so Discord makes no second one. Where a question goes is noted before the
 * inbox gets it, so that a repeat goes to the same conversation and is known there.
 */
export interface Threads {
  /** The channel of a thread's room, if questions open threads there. */
  parentOf(thread: Room): Promise<Room | undefined>;
  /** The thread that we opened for a message of this room, if we did. */
  openedFor(room: Room, message: string): Promise<Room | undefined>;
  /** The thread that a message belongs in. Nothing: it stays where it is. */
  open(room: Room, message: InboundMessage): Promise<Room | undefined>;
}

function titleOf({ text, attachments, sender }: InboundMessage, handle: string): string {
  const words = text.replaceAll(`@${handle}`, " ").replace(/\s+/g, " ").trim();
  return shorten(words || attachments?.[0]?.name || sender.name, LONGEST_TITLE);
}

const isLongWait = (error: unknown): boolean =>
  error instanceof ApiError &&
  error.failure.outcome === "later" &&
  (error.failure.waitMs ?? 0) > LONGEST_WAIT_MS;

export function createThreads(link: Link, cursors: Cursors, signal: AbortSignal): Threads {
  const { client, api, directory, bot, inbox, listing, report } = link;
  const warned = new Recent();

  const wantsThreads = async (chat: string): Promise<boolean> =>
    listing.settings({ chat })?.threads === true &&
    TEXT_TYPES.includes((await directory.channel(chat, signal)).type);

  /** Discord would let the bot open a thread in which it then cannot answer. */
  function isMutedInThreads(id: string): boolean {
    const channel = client.channels.cache.get(id);
    const may = channel && !channel.isDMBased() ? channel.permissionsFor(bot.id) : undefined;
    return !!may?.has("ViewChannel") && !may.has("SendMessagesInThreads");
  }

  /** Resolves to why there is no thread, or to nothing once there is one. */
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

  async function openedFor({ id, guild }: Room, message: string): Promise<Room | undefined> {
    const state = await cursors.thread(message);
    const isOurs = state === "opening" || state === "ours";
    return guild && isOurs ? threadRoom(message, id, guild) : undefined;
  }

  return {
    openedFor,
    parentOf: async ({ guild, place: { chat } }) =>
      (await wantsThreads(chat)) ? { id: chat, guild, place: { chat } } : undefined,
    async open(room: Room, message: InboundMessage): Promise<Room | undefined> {
      if (!room.guild || room.place.thread) return undefined;
      if (await cursors.thread(message.id)) return openedFor(room, message.id);
      const thread = threadRoom(message.id, room.id, room.guild);
      const isDue =
        (await wantsThreads(room.id)) &&
        listing.settings(thread.place) &&
        !(await cursors.isInPlace(room.id, message.id)) &&
        (await inbox.wouldAnswer?.(room.place, message));
      if (!isDue) return undefined;

      const obstacle = await create(room.id, message);
      if (obstacle === undefined) {
        await cursors.setThread(thread.id, "opening");
        return thread;
      }
      await cursors.setInPlace(room.id, message.id);
      if (warned.add(`${room.id} ${obstacle}`)) {
        const text = `Cannot open a thread in Discord channel ${room.id}, so the answer goes there. ${obstacle}`;
        report({ level: "warn", event: "discord-thread-failed", message: text });
      }
      return undefined;
    },
  };
}

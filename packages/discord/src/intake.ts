import type { InboundMessage } from "@turnkeeper/core/adapter";
import { isDenied } from "./api.js";
import { pagesAfter } from "./history.js";
import type { Deafness, Link } from "./link.js";
import { type Message, rolesSchema } from "./payloads.js";
import type { Room } from "./rooms.js";
import { isAfter } from "./snowflake.js";
import { isWritten, type Names, translate } from "./translate.js";
import { createLanes, persist } from "./waiting.js";

/**
 * Passes each room's messages to the inbox in order, and keeps its cursor.
 *
 * Invariant: the inbox has every message up to the cursor. So after a gap, a room's history is
 * read to the end before any live message of that room goes on or moves the cursor.
 */
export interface Intake {
  /** From now on, any room may have messages that the gateway never showed us. */
  gap(): void;
  live(message: Message): Promise<void>;
  /** Reads what the room has missed. `lastId` spares the request when there is nothing. */
  catchUp(room: Room, lastId: string | null | undefined): Promise<void>;
  /** Passes on a slash command in its turn, if `wanted`. Resolves to whether it was stored. */
  command(room: Room, message: InboundMessage, wanted: Promise<boolean>): Promise<boolean>;
}

export function createIntake(link: Link, deaf: Deafness, signal: AbortSignal): Intake {
  const { client, api, directory, bot, inbox, report } = link;
  const inTurn = createLanes();
  /** For each room, how many of the gaps are filled, and what the last filling passed on. */
  const filled = new Map<string, { gaps: number; ids: Set<string> }>();
  let gaps = 1;
  let notes: Map<string, string> | undefined;

  async function cursorOf({ id, place }: Room): Promise<string> {
    const loaded = notes ?? (await inbox.notes.list("read:"));
    notes ??= loaded;
    const cursor = notes.get(`read:to:${id}`) ?? notes.get(`read:from:${link.settings(place)?.id}`);
    if (cursor === undefined) throw new Error(`The note of where to start in ${id} is missing.`);
    return cursor;
  }

  async function advance(room: Room, id: string): Promise<void> {
    if (!isAfter(id, await cursorOf(room))) return;
    signal.throwIfAborted();
    await inbox.notes.set(`read:to:${room.id}`, id);
    notes?.set(`read:to:${room.id}`, id);
  }

  async function rolesIn({ guild }: Room, message: Message): Promise<Names["roles"]> {
    const ids = [...message.mention_roles, ...(message.referenced_message?.mention_roles ?? [])];
    if (guild === undefined || ids.length === 0) return new Map();
    const cache = client.guilds.cache.get(guild)?.roles.cache;
    if (cache?.hasAll(...ids)) {
      return cache.mapValues(({ name, tags }) => ({ name, ours: tags?.botId === bot.id }));
    }
    const roles = await api.call(`GET /guilds/${guild}/roles`, rolesSchema, { signal });
    return new Map(
      roles.map(({ id, name, tags }) => [id, { name, ours: tags?.bot_id === bot.id }]),
    );
  }

  function channelName(id: string): string | undefined {
    const channel = client.channels.cache.get(id);
    return channel && !channel.isDMBased() ? channel.name : undefined;
  }

  const isWanted = (message: Message): boolean =>
    message.author.id !== bot.id && isWritten(message);

  async function pass(room: Room, message: Message): Promise<void> {
    const names = { bot, roles: await rolesIn(room, message), channel: channelName };
    signal.throwIfAborted();
    await inbox.receive(room.place, translate(message, room.guild === undefined, names));
  }

  const isFilled = (room: Room, upTo: number): boolean => (filled.get(room.id)?.gaps ?? 0) >= upTo;

  function reportDenied(id: string, error: unknown): void {
    if (!isDenied(error)) throw error;
    const message = `Cannot read Discord channel ${id}. ${api.describe(error)}`;
    report({ level: "warn", event: "discord-chat-unreadable", message });
  }

  async function fill(room: Room): Promise<void> {
    const filling = { gaps, ids: new Set<string>() };
    for await (const page of pagesAfter(api, room.id, await cursorOf(room), signal)) {
      for (const message of page.filter(isWanted)) {
        await pass(room, message);
        filling.ids.add(message.id);
      }
      const last = page.at(-1);
      if (last) await advance(room, last.id);
    }
    filled.set(room.id, filling);
  }

  /** Holds the room's lane, and counts as deaf, until `job` succeeds. */
  const insist = <T>(id: string, job: () => Promise<T>): Promise<T | undefined> =>
    inTurn(id, async () => {
      const result = await persist(job, signal, (error) =>
        deaf(`room ${id}`, `Messages in Discord channel ${id} are held up. ${api.describe(error)}`),
      );
      deaf(`room ${id}`, undefined);
      return result;
    });

  async function take(message: Message, gapsBefore: number): Promise<void> {
    const room = await directory.roomOf(message, signal);
    if (!link.settings(room.place)) return inbox.unlisted(room.place);
    if (!room.place.thread) directory.known.set(room.place.chat, room.id);
    if (!isFilled(room, gapsBefore))
      await fill(room).catch((error) => reportDenied(room.id, error));
    if (filled.get(room.id)?.ids.delete(message.id)) return;
    await pass(room, message);
    if (isFilled(room, gapsBefore)) await advance(room, message.id);
  }

  return {
    gap(): void {
      gaps += 1;
    },
    async live(message: Message): Promise<void> {
      if (!isWanted(message)) return;
      const [id, gapsBefore] = [message.channel_id, gaps];
      await insist(id, () => take(message, gapsBefore).catch((error) => reportDenied(id, error)));
    },
    async catchUp(room: Room, lastId: string | null | undefined): Promise<void> {
      await insist(room.id, async () => {
        if (isFilled(room, gaps) || lastId === null) return;
        if (lastId !== undefined && !isAfter(lastId, await cursorOf(room))) return;
        await fill(room).catch((error) => reportDenied(room.id, error));
      });
    },
    async command(room: Room, message: InboundMessage, wanted: Promise<boolean>): Promise<boolean> {
      const stored = await insist(room.id, async () => {
        if (!(await wanted)) return false;
        if (!isFilled(room, gaps)) await fill(room).catch((error) => reportDenied(room.id, error));
        await inbox.receive(room.place, message);
        return true;
      });
      return stored === true;
    },
  };
}

/** Notes where each newly listed chat starts, so that its old history is never answered. */
export async function markStart({ inbox, listed }: Link, id: string): Promise<void> {
  const marked = await inbox.notes.list("read:from:");
  for (const key of listed.map((chat) => `read:from:${chat}`)) {
    if (!marked.has(key)) await inbox.notes.set(key, id);
  }
}

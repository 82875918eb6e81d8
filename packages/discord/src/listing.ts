import {
  type Access,
  type ChatSettings,
  createAccess,
  type Inbox,
  type Place,
  parseOptions,
  type Reporter,
} from "@turnkeeper/core/adapter";
import type * as z from "zod";
import { discordAccessSchema } from "./options.js";
import { createLanes } from "./waiting.js";

/** The ids of a channel's category and server, nearest first. */
const ABOVE = "above:";

/**
 * Which places are listed. A place does not name its category or server, so the machine that
 * receives from a channel notes them, and every machine reads them from there.
 */
export interface Listing {
  /** The lists as given. Its `settings` knows nothing of what lies above a place. */
  readonly access: Access;
  /** Dispatches `change` after `setAccess`. */
  readonly events: EventTarget;
  setAccess: Access["setAccess"];
  isFunction(): boolean;
  /** The ids on the access list, and those that were listed from the chat. */
  ids(): string[];
  /** The nearest entry. Its `id` tells which one that is. */
  settings(place: Place): ChatSettings | undefined;
  /** Reads what is noted of one channel, or of all. */
  load(channel?: string): Promise<void>;
  /** Notes what lies above a channel, unless that never had a bearing on it. */
  learn(channel: string, above: readonly string[]): Promise<void>;
}

export function createListing(
  first: z.output<typeof discordAccessSchema>,
  inbox: () => Inbox | undefined,
  report: Reporter,
): Listing {
  const access = createAccess(first, report);
  const events = new EventTarget();
  const noted = new Map<string, string>();
  const inTurn = createLanes();
  let isFunction = typeof first.chats === "function";

  const allowed = (): ReadonlySet<string> => inbox()?.allowed?.() ?? new Set();
  const nearest = (ids: readonly (string | undefined)[]): ChatSettings | undefined =>
    ids.map((chat) => (chat ? access.settings({ chat }) : undefined)).find(Boolean);

  function configured(place: Place): ChatSettings | undefined {
    if (isFunction) return access.settings(place);
    const own = nearest([place.thread, place.chat]);
    const inherited = nearest(noted.get(place.chat)?.split(" ") ?? []);
    // A schedule posts in one chat, not in each channel of a server.
    return own ?? (inherited && { ...inherited, schedule: undefined });
  }

  async function read(channel: string): Promise<void> {
    for (const [key, above] of (await inbox()?.notes.list(ABOVE + channel)) ?? []) {
      noted.set(key.slice(ABOVE.length), above);
    }
  }

  return {
    access,
    events,
    setAccess(given): void {
      const lists = parseOptions("setAccess", discordAccessSchema, given);
      access.setAccess(lists);
      isFunction = typeof lists.chats === "function";
      events.dispatchEvent(new Event("change"));
    },
    isFunction: () => isFunction,
    ids: () => [...new Set([...access.chats.map(({ id }) => id), ...allowed()])],
    settings(place: Place): ChatSettings | undefined {
      const id = [place.thread, place.chat].find((one) => one && allowed().has(one));
      return configured(place) ?? (id === undefined ? undefined : { id });
    },
    load: (channel = "") => inTurn(channel, () => read(channel)),
    learn: (channel, above) =>
      inTurn(channel, async () => {
        if (isFunction || !(noted.has(channel) || nearest(above))) return;
        // Another machine may have written it since.
        await read(channel);
        const note = above.join(" ");
        if (noted.get(channel) !== note) await inbox()?.notes.set(ABOVE + channel, note);
        noted.set(channel, note);
      }),
  };
}

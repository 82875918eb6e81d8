import {
  type ChatSettings,
  channelAccessSchema,
  chatLookup,
  type Place,
  parseOptions,
} from "@turnkeeper/core/adapter";
import type * as z from "zod";
import type { Lifecycle } from "./lifecycle.js";

type Lists = z.output<typeof channelAccessSchema>;

/** The members of a channel that say who may talk to the bot. */
export interface Access {
  readonly admins: readonly string[];
  readonly blocked: readonly string[];
  readonly chats: readonly ChatSettings[];
  /** Replaces all three lists while the bot runs. A wrong list throws, and changes nothing. */
  setAccess(lists: z.input<typeof channelAccessSchema>): void;
}

/** The access lists, with the lookups that a channel's own code needs. */
export interface AccessLists extends Access {
  /** The chat's settings, if the `chats` option lists it or an admin has typed `/allow` there. */
  settings(place: Place): ChatSettings | undefined;
  /** The chat's settings, if the `chats` option lists it. */
  configured(place: Place): ChatSettings | undefined;
  /** The ids in a `chats` list, and those of the chats in which an admin has typed `/allow`. */
  ids(): string[];
  /** Whether `chats` is a function, which may list any chat at any time. */
  isFunction(): boolean;
}

/** `schema` checks what `setAccess` is given, for a platform that has rules for its ids. */
export function createAccess(
  first: Lists,
  { inbox, report }: Pick<Lifecycle, "inbox" | "report">,
  schema: z.ZodType<Lists> = channelAccessSchema,
): AccessLists {
  let lists = first;
  let lookup = chatLookup(lists.chats, report);
  const chats = (): readonly ChatSettings[] => (Array.isArray(lists.chats) ? lists.chats : []);
  const allowed = (): ReadonlySet<string> => inbox()?.allowed?.() ?? new Set();

  return {
    get admins(): readonly string[] {
      return lists.admins;
    },
    get blocked(): readonly string[] {
      return lists.blocked ?? [];
    },
    get chats(): readonly ChatSettings[] {
      return chats();
    },
    setAccess(given): void {
      lists = parseOptions("setAccess", schema, given);
      lookup = chatLookup(lists.chats, report);
    },
    settings: (place) =>
      lookup(place) ?? (allowed().has(place.chat) ? { id: place.chat } : undefined),
    configured: (place) => lookup(place),
    ids: () => [...new Set([...chats().map(({ id }) => id), ...allowed()])],
    isFunction: () => typeof lists.chats === "function",
  };
}

/**
 * Adds the access lists to a channel's other members. A spread would copy the lists once, and the
 * channel would then miss every `setAccess`. A member of the same name in `channel` is kept.
 */
export function withAccess<Members extends object>(
  access: Access,
  channel: Members,
): Members & Access {
  const lists: Access = {
    get admins(): readonly string[] {
      return access.admins;
    },
    get blocked(): readonly string[] {
      return access.blocked;
    },
    get chats(): readonly ChatSettings[] {
      return access.chats;
    },
    setAccess: access.setAccess,
  };
  const members = Object.getOwnPropertyDescriptors(channel);
  return Object.defineProperties(lists, members) as Members & Access;
}

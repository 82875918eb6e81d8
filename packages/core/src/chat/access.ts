import * as z from "zod";
import { describeError, parseOptions } from "../options.js";
import type { Reporter } from "../ports/report.js";
import type { Place } from "./address.js";
import { accessSchema, type ChatSettings, chatSettingsSchema } from "./settings.js";

/** Lists chats while the bot runs. It is asked for each message, so it answers from memory. */
export type ChatFilter = (
  place: Place,
) => boolean | undefined | Partial<z.input<typeof chatSettingsSchema>>;

type ChatList = typeof accessSchema.shape.chats;

// Not a union, which would report a wrong entry of the list as "invalid input".
const chatsSchema = z
  .custom<z.input<ChatList> | ChatFilter>()
  .transform((chats, context): ChatSettings[] | ChatFilter => {
    if (typeof chats === "function") return chats;
    const { data, error } = accessSchema.shape.chats.safeParse(chats);
    for (const issue of error?.issues ?? []) context.addIssue({ ...issue });
    return data ?? z.NEVER;
  });

/** `accessSchema`, in which `chats` may be a function too. */
export const channelAccessSchema = accessSchema.extend({ chats: chatsSchema });

function askFilter(filter: ChatFilter, { chat, thread }: Place): ChatSettings | undefined {
  const answer = filter({ chat, thread });
  if (!answer) return undefined;
  if (answer instanceof Promise) {
    answer.catch(() => {});
    throw new Error("It returned a promise. Keep the list in memory, and answer at once.");
  }
  const { data, error } = chatSettingsSchema.safeParse(
    answer === true ? { id: chat } : typeof answer === "object" ? { ...answer, id: chat } : answer,
  );
  if (error) throw new Error(z.prettifyError(error));
  return data;
}

/** The part of a `Channel` that says who may talk to the bot. */
export interface Access {
  readonly admins: readonly string[];
  readonly blocked: readonly string[];
  readonly chats: readonly ChatSettings[];
  settings(place: Place): ChatSettings | undefined;
  /** Takes new lists while the bot runs. */
  setAccess(lists: z.input<typeof channelAccessSchema>): void;
}

/**
 * Add a channel's other members with `Object.assign`: a spread would freeze the lists. `allowed`
 * gives the inbox's `allowed()`, whose chats count as listed.
 */
export function createAccess(
  first: z.output<typeof channelAccessSchema>,
  report: Reporter,
  allowed?: () => ReadonlySet<string> | undefined,
): Access {
  const read = ({ admins, blocked = [], chats }: typeof first): Omit<Access, "setAccess"> => ({
    admins,
    blocked,
    chats: typeof chats === "function" ? [] : chats,
    settings: (place) =>
      lookup(place) ?? (allowed?.()?.has(place.chat) ? { id: place.chat } : undefined),
  });
  let lookup = chatLookup(first.chats, report);
  const access: Access = {
    ...read(first),
    setAccess(given): void {
      const lists = parseOptions("setAccess", channelAccessSchema, given);
      lookup = chatLookup(lists.chats, report);
      Object.assign(access, read(lists));
    },
  };
  return access;
}

/** A channel's `settings`, from its `chats` option. A function that fails lists nothing. */
export function chatLookup(
  chats: readonly ChatSettings[] | ChatFilter,
  report: Reporter,
): (place: Place) => ChatSettings | undefined {
  if (typeof chats !== "function") {
    const listed = new Map(chats.map((chat) => [chat.id, chat]));
    return ({ chat }) => listed.get(chat);
  }
  return (place) => {
    try {
      return askFilter(chats, place);
    } catch (error) {
      const message = `the chats function failed, so chat ${place.chat} counts as not listed: ${describeError(error)}`;
      report({ level: "error", event: "chats-failed", message });
      return undefined;
    }
  };
}

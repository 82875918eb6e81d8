import * as z from "zod";
import { describeError } from "../options.js";
import type { Reporter } from "../ports/report.js";
import type { Place } from "./address.js";
import { accessSchema, type ChatSettings, chatSettingsSchema } from "./settings.js";

/** Lists chats while the bot runs. The function runs for each message, so it must answer at once. */
export type ChatFilter = (
  place: Place,
) => boolean | undefined | Partial<z.input<typeof chatSettingsSchema>>;

type ChatList = typeof accessSchema.shape.chats;

// A `z.union` would report a wrong entry of the list as "invalid input".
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

/**
 * Makes a channel's `settings` from its `chats` option. If `chats` is a function and throws, the
 * chat counts as not listed.
 */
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

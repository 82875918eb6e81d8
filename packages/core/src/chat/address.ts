/** A place in a chat platform. A direct chat is named by the person's id. */
export interface Place {
  chat: string;
  /** A Telegram forum topic or a Discord thread; `chat` is then its parent. */
  thread?: string | undefined;
}

/** One conversation: a place, as one bot sees it. */
export interface Address extends Place {
  platform: string;
  bot: string;
}

const join = (fields: readonly string[]): string => fields.map(encodeURIComponent).join(":");

/** `platform:bot`, which starts the id of each of that bot's conversations. */
export function channelId({ platform, bot }: Pick<Address, "platform" | "bot">): string {
  return join([platform, bot]);
}

/** Gives `platform:bot:chat`, followed by `:thread` for a topic or a thread. */
export function conversationId({ platform, bot, chat, thread }: Address): string {
  return join(thread === undefined ? [platform, bot, chat] : [platform, bot, chat, thread]);
}

export function parseConversationId(id: string): Address {
  const [platform, bot, chat, thread, ...rest] = id.split(":").map(decodeURIComponent);
  if (!platform || !bot || !chat || thread === "" || rest.length > 0) {
    throw new Error(
      `"${id}" is not a conversation id. Write it as platform:bot:chat or platform:bot:chat:thread.`,
    );
  }
  return thread === undefined ? { platform, bot, chat } : { platform, bot, chat, thread };
}

const SHARED_PLATFORM = "turnkeeper";

/** Names a shared journal, which belongs to no single conversation, such as a day's spending. */
export const sharedJournalId = (kind: string, name: string): string =>
  join([SHARED_PLATFORM, kind, name]);
export const isSharedJournal = (id: string): boolean => id.startsWith(`${SHARED_PLATFORM}:`);

import {
  conversationId,
  type InboundMessage,
  type Inbox,
  type NewEntry,
  type Place,
  type Sender,
} from "@turnkeeper/core";
import { admit, channelId, describeEntry, takePress, wordNotice } from "@turnkeeper/core/internal";
import { type BotScope, policyAt } from "./scope.js";
import { loadState } from "./state.js";
import { insist } from "./waiting.js";

const MOST_UNLISTED_REMEMBERED = 10_000;

export const conversationAt = ({ channel, bot }: BotScope, { chat, thread }: Place): string =>
  conversationId({ platform: channel.platform, bot: bot.id, chat, thread });

/** The way into the journal. It only records; whoever holds the conversation does the rest. */
export function createInbox(scope: BotScope, deaf: Inbox["deaf"]): Inbox {
  const { store, channel, bot, report, closing } = scope;
  const id = channelId({ platform: channel.platform, bot: bot.id });
  const unlistedChats = new Set<string>();

  const patiently = <T>(conversation: string, attempt: () => Promise<T>): Promise<T> =>
    insist(attempt, { giveUp: () => closing.aborted, report, conversation });

  async function record(conversation: string, key: string, entry: NewEntry): Promise<boolean> {
    const isNew = await patiently(conversation, () => store.record(conversation, key, entry));
    const described = isNew && describeEntry(entry, conversation, scope.runner.provider);
    if (described) report(described);
    return isNew;
  }

  async function isAlbumAddressed(conversation: string, album: string): Promise<boolean> {
    const { queue } = await patiently(conversation, () => loadState(store, conversation));
    return queue.some(
      (request) => request.type === "message" && request.addressed && request.album === album,
    );
  }

  function unlisted({ chat }: Place): void {
    if (unlistedChats.has(chat)) return;
    if (unlistedChats.size >= MOST_UNLISTED_REMEMBERED) unlistedChats.clear();
    unlistedChats.add(chat);
    const message = `ignoring ${channel.platform} chat ${chat}, which is not listed. To answer there, add "${chat}" to chats.`;
    report({
      level: "info",
      event: "unlisted-chat",
      message,
      detail: { platform: channel.platform, chat },
    });
  }

  return {
    async receive(place: Place, message: InboundMessage): Promise<void> {
      const policy = policyAt(scope, place);
      if (!policy) return unlisted(place);
      const conversation = conversationAt(scope, place);
      const albumAddressed =
        message.album !== undefined && (await isAlbumAddressed(conversation, message.album));
      const entry = admit(message, { now: Date.now(), handle: bot.handle, policy, albumAddressed });
      if (entry) await record(conversation, `message:${message.id}`, entry);
    },

    async press(
      place: Place,
      by: Sender,
      value: string,
    ): Promise<{ accepted: boolean; text: string }> {
      const policy = policyAt(scope, place);
      const expired = {
        accepted: false,
        text: wordNotice({ name: "expired" }, scope.policy.notices),
      };
      if (!policy) return expired;
      const conversation = conversationAt(scope, place);
      const state = await patiently(conversation, () => loadState(store, conversation));
      const press = takePress(state, by, value, { now: Date.now(), policy });
      const text = wordNotice({ name: press.notice }, policy.notices);
      if (press.action === "refuse") return { accepted: false, text };
      return (await record(conversation, press.key, press.entry))
        ? { accepted: true, text }
        : expired;
    },

    unlisted,
    deaf,
    notes: store.notes(id),
    lead: store.lead(id),
  };
}

import {
  conversationId,
  type InboundMessage,
  type Inbox,
  type NewEntry,
  type Place,
  type Sender,
} from "@turnkeeper/core";
import { channelId } from "@turnkeeper/core/adapter";
import {
  admit,
  describeEntry,
  emptyState,
  type State,
  takePress,
  wordNotice,
} from "@turnkeeper/core/internal";
import { type BotScope, policyAt } from "./scope.js";
import { loadState } from "./state.js";
import { retryStore } from "./waiting.js";

const MOST_UNLISTED_REMEMBERED = 10_000;

export const conversationAt = ({ channel, bot }: BotScope, { chat, thread }: Place): string =>
  conversationId({ platform: channel.platform, bot: bot.id, chat, thread });

/** The way into the journal. It only records; whoever holds the conversation does the rest. */
export function createInbox(scope: BotScope, deaf: Inbox["deaf"]): Inbox {
  const { store, channel, bot, report, closing } = scope;
  const id = channelId({ platform: channel.platform, bot: bot.id });
  const unlistedChats = new Set<string>();

  async function record(conversation: string, key: string, entry: NewEntry): Promise<boolean> {
    const isNew = await retryStore(() => store.record(conversation, key, entry), {
      giveUp: () => closing.aborted,
      report,
      conversation,
    });
    const described = isNew && describeEntry(entry, conversation, scope.runner.provider);
    if (described) report(described);
    return isNew;
  }

  /** One conversation that cannot be read must not stop the intake of all. */
  const peek = (conversation: string): Promise<State> =>
    loadState(store, conversation).catch(() => emptyState());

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
      const waiting = message.album === undefined ? [] : (await peek(conversation)).queue.requests;
      const entry = admit(message, { now: Date.now(), handle: bot.handle, policy, waiting });
      if (entry) await record(conversation, `message:${message.id}`, entry);
    },

    async press(
      place: Place,
      by: Sender,
      value: string,
    ): Promise<{ accepted: boolean; text: string }> {
      const policy = policyAt(scope, place);
      const conversation = conversationAt(scope, place);
      const press =
        policy && takePress(await peek(conversation), by, value, { now: Date.now(), policy });
      const { key, entry } = press?.counted ?? {};
      const accepted = !!key && !!entry && (await record(conversation, key, entry));
      const name = press && (accepted || !press.counted) ? press.notice : "expired";
      return { accepted, text: wordNotice({ name }, scope.policy) };
    },

    unlisted,
    deaf,
    notes: store.notes(id),
    lead: store.lead(id),
  };
}

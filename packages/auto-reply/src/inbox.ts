import {
  conversationId,
  type Inbox,
  type NewEntry,
  type Place,
  type Sender,
} from "@turnkeeper/core";
import { channelId } from "@turnkeeper/core/adapter";
import {
  admit,
  admitDeletion,
  admitEdit,
  checkInbound,
  describeEntry,
  emptyState,
  type Policy,
  type Read,
  type State,
  takePress,
  wordNotice,
} from "@turnkeeper/core/internal";
import { digest } from "./digest.js";
import { reportFault } from "./faults.js";
import { type BotScope, policyAt } from "./scope.js";
import { loadState } from "./state.js";
import { callStore, reader, retryStore } from "./store-calls.js";

const MOST_UNLISTED_REMEMBERED = 10_000;

interface Arrival {
  conversation: string;
  policy: Policy;
  now: number;
  handle: string;
  read: Read;
  peek(): Promise<State>;
}

export const conversationAt = ({ channel, bot }: BotScope, { chat, thread }: Place): string =>
  conversationId({ platform: channel.platform, bot: bot.id, chat, thread });

/** The way into the journal. It only records; whoever holds the conversation does the rest. */
export function createInbox(scope: BotScope, deaf: Inbox["deaf"]): Inbox {
  const { store, channel, bot, report, closing } = scope;
  const id = channelId({ platform: channel.platform, bot: bot.id });
  const notes = store.notes(id);
  const unlistedChats = new Set<string>();

  async function record(conversation: string, key: string, entry: NewEntry): Promise<boolean> {
    const attempt = (): Promise<boolean> =>
      callStore((signal) => store.record(conversation, key, entry, signal));
    const isNew = await retryStore(scope, attempt, { giveUp: closing, conversation });
    const described = isNew && describeEntry(entry, conversation, scope.runner.provider);
    if (described) report(described);
    return isNew;
  }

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

  /** Retrying cannot mend what fails here, and one conversation must not stop the intake of all. */
  async function take(place: Place, task: (arrival: Arrival) => Promise<unknown>): Promise<void> {
    const policy = policyAt(scope, place);
    if (!policy) return unlisted(place);
    const conversation = conversationAt(scope, place);
    const read: Read = (range) =>
      retryStore(scope, () => reader(store, conversation)(range), {
        giveUp: closing,
        conversation,
      });
    try {
      await task({
        conversation,
        policy,
        read,
        now: Date.now(),
        handle: bot.handle,
        peek: () => peek(conversation),
      });
    } catch (error) {
      if (closing.aborted) throw error;
      const what = "a message could not be stored, and is lost";
      reportFault({ scope, id: conversation }, { event: "message-dropped", what }, error);
    }
  }

  return {
    receive: (place, given) =>
      take(place, async (arrival) => {
        const message = checkInbound(given, arrival.now);
        const entry = await admit(message, arrival);
        if (entry) await record(arrival.conversation, `message:${message.id}`, entry);
      }),

    edited: (place, given, editedAt) =>
      take(place, async (arrival) => {
        const { conversation } = arrival;
        const message = checkInbound(given, arrival.now);
        const { first, edit } = await admitEdit(message, await admit(message, arrival), arrival);
        if (first && (await record(conversation, `message:${message.id}`, first))) return;
        // Two edits can have the same second.
        const key = `edit:${digest([message.id, editedAt, message.text])}`;
        if (edit) await record(conversation, key, edit);
      }),

    deleted: (place, ids) =>
      take(place, async (arrival) => {
        const entry = await admitDeletion(ids.map(String), arrival);
        if (entry) await record(arrival.conversation, `deleted:${digest(ids)}`, entry);
      }),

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
    notes: {
      list: (prefix) => callStore(() => notes.list(prefix)),
      set: (key, value) => callStore(() => notes.set(key, value)),
    },
    lead: store.lead(id),
  };
}

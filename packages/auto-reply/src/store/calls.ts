import type { Range, Store } from "@turnkeeper/core";
import {
  backoff,
  channelId,
  describeError,
  isPermanent,
  parseConversationId,
} from "@turnkeeper/core/adapter";
import { conversationIds, type Entry, knownEntries, type Read } from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import type { Services } from "../scope.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";

const LONGEST_BACKOFF = 2000;

export const callStore = <T>(call: (signal: AbortSignal) => Promise<T>): Promise<T> =>
  supervise("The store", DEADLINES.store, call);

export const reader =
  (store: Store, conversation: string): Read<Entry> =>
  (range: Range) =>
    callStore((signal) => store.read(conversation, range, signal)).then(knownEntries);

export const nextTick = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** The conversations of a platform, or of a bot by its `channelId`. Without an owner, it gives all. */
export function conversationsOf(store: Store, owner?: string): AsyncGenerator<string> {
  const list: Store["list"] = async (range) => {
    const page = await callStore(() => store.list(range));
    // SQLite answers synchronously, so a long list would otherwise hold up every chat.
    await nextTick();
    return page;
  };
  return conversationIds({ list }, owner === undefined ? "" : `${owner}:`);
}

/** The id of each of a platform's bots that has a conversation, at one read for each. */
export async function* botsOn(store: Store, platform: string): AsyncGenerator<string> {
  const prefix = `${encodeURIComponent(platform)}:`;
  for (let after = prefix; ; ) {
    const [first] = await callStore(() => store.list({ after, limit: 1 }));
    if (!first?.startsWith(prefix)) return;
    const { bot } = parseConversationId(first);
    yield bot;
    // A semicolon sorts right after the colon that follows the bot's id in each of its conversations.
    after = `${channelId({ platform, bot })};`;
  }
}

/**
 * A reader that yields to the event loop after each full page. SQLite answers synchronously, so
 * reading a long journal would otherwise hold up every other chat.
 */
export const pacedReader =
  (store: Store, conversation: string): Read<Entry> =>
  async (range: Range) => {
    const page = await reader(store, conversation)(range);
    if (page.length === range.limit) await nextTick();
    return page;
  };

export interface Retrying {
  giveUp: AbortSignal;
  conversation?: string;
  /** Whether an error ends the retries. A permanent fault always does. */
  isFinal?(error: unknown): boolean;
}

/** Retries a store call for as long as a full disk or an outage lasts. `health` shows the fault. */
export async function retryStore<T>(
  { report, vitals }: Services,
  attempt: () => Promise<T>,
  { giveUp, conversation, isFinal }: Retrying,
): Promise<T> {
  try {
    for (let failures = 1; ; failures += 1) {
      try {
        return await attempt();
      } catch (error) {
        if (giveUp.aborted || isPermanent(error) || isFinal?.(error)) throw error;
        vitals.storeFaults.set(attempt, describeError(error));
        const message = `the store failed, and is being tried again: ${describeError(error)}`;
        report({ level: "error", event: "store-failed", message, conversation });
        await pause(backoff(failures, LONGEST_BACKOFF), giveUp);
      }
    }
  } finally {
    vitals.storeFaults.delete(attempt);
  }
}

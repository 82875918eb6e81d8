import type { Api } from "./client.js";
import { type Message, pageSchema } from "./payloads.js";

/** Slack recommends pages of at most this size. */
const PAGE_SIZE = 200;

/** A channel's top level, or one of its threads, as Slack's methods name it. */
export interface Location {
  channel: string;
  thread?: string | undefined;
}

/**
 * Pages through the messages from `oldest` on. A channel's top level comes newest first. A thread
 * comes oldest first, and its root comes with it whatever `oldest` is.
 */
export async function* historyPages(
  api: Api,
  { channel, thread, oldest }: Location & { oldest?: string },
  signal?: AbortSignal,
): AsyncGenerator<Message[]> {
  const method = thread === undefined ? "conversations.history" : "conversations.replies";
  const args = { channel, ts: thread, oldest, inclusive: true, include_all_metadata: true };
  let cursor: string | undefined;
  do {
    const page = await api.call(method, { ...args, limit: PAGE_SIZE, cursor }, pageSchema, signal);
    yield page.messages;
    cursor = page.response_metadata.next_cursor;
  } while (cursor);
}

/** All the messages of `historyPages`. */
export async function readHistory(...args: Parameters<typeof historyPages>): Promise<Message[]> {
  const messages: Message[] = [];
  for await (const page of historyPages(...args)) messages.push(...page);
  return messages;
}

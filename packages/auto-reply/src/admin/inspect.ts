import type { ConversationSummary, Store, TurnAccount } from "@turnkeeper/core";
import { explainTurns, isBook, summarize } from "@turnkeeper/core/internal";
import { reader } from "../store/calls.js";
import { loadState } from "../store/state.js";

export interface ConversationStatus extends ConversationSummary {
  conversation: string;
}

/** One page of conversations. Pass `next` as `after` for the following one. */
export async function listConversations(
  store: Store,
  { after, limit = 50 }: { after?: string | undefined; limit?: number | undefined } = {},
): Promise<{ conversations: ConversationStatus[]; next?: string | undefined }> {
  const ids = await store.list({ after, limit: limit + 1 });
  const page = ids.slice(0, limit);
  const conversations = await Promise.all(
    page
      .filter((id) => !isBook(id))
      .map(async (conversation) => ({
        conversation,
        ...summarize(await loadState(store, conversation)),
      })),
  );
  return { conversations, next: ids.length > limit ? page.at(-1) : undefined };
}

/** A conversation's last turns, oldest first: why each resumed or not, and what became of its answer. */
export async function explainConversation(
  store: Store,
  conversation: string,
  { last = 50 }: { last?: number | undefined } = {},
): Promise<TurnAccount[]> {
  // One turn more, so that a reset just ahead of the first one shown is seen.
  const starts = await store.read(conversation, {
    types: ["turn-started"],
    newestFirst: true,
    limit: last + 1,
  });
  return explainTurns(await reader(store, conversation)({ after: starts[last]?.seq }));
}

import type { ConversationSummary, Store, TurnAccount } from "@turnkeeper/core";
import { explainTurns, isSharedJournal, parseOptions, summarize } from "@turnkeeper/core/internal";
import * as z from "zod";
import { reader } from "../store/calls.js";
import { loadState } from "../store/state.js";

export interface ConversationStatus extends ConversationSummary {
  conversation: string;
}

const pageSchema = z.strictObject({
  after: z.string().optional(),
  limit: z.int().positive().default(50),
});
const explainSchema = z.strictObject({ last: z.int().positive().default(50) });

/** One page of conversations. Pass `next` as `after` for the following one. */
export async function listConversations(
  store: Store,
  options: { after?: string | undefined; limit?: number | undefined } = {},
): Promise<{ conversations: ConversationStatus[]; next?: string | undefined }> {
  const { after, limit } = parseOptions("listConversations", pageSchema, options);
  const ids = await store.list({ after, limit: limit + 1 });
  const page = ids.slice(0, limit);
  const conversations = await Promise.all(
    page
      .filter((id) => !isSharedJournal(id))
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
  options: { last?: number | undefined } = {},
): Promise<TurnAccount[]> {
  const { last } = parseOptions("explainConversation", explainSchema, options);
  // One turn more, so that a reset just ahead of the first one shown is seen.
  const starts = await store.read(conversation, {
    types: ["turn-started"],
    newestFirst: true,
    limit: last + 1,
  });
  return explainTurns(await reader(store, conversation)({ after: starts[last]?.seq }));
}

import type { ConversationSummary, Store, TurnAccount } from "@turnkeeper/core";
import {
  explainTurns,
  isSharedJournal,
  parseOptions,
  readNames,
  summarize,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import { pacedReader, reader } from "../store/calls.js";
import { loadState } from "../store/state.js";

export interface ConversationStatus extends ConversationSummary {
  conversation: string;
  /** The group's name, or the person's in a direct chat. */
  name?: string | undefined;
}

/** The name of a conversation's chat, and the names of these people in it, by their ids on the platform. */
export const namesIn = (
  store: Store,
  conversation: string,
  people: readonly string[] = [],
): Promise<{ chat: string | undefined; people: Map<string, string> }> =>
  readNames(pacedReader(store, conversation), people);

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
        name: (await namesIn(store, conversation)).chat,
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

import {
  type CatchUp,
  recallUnasked,
  type Searchable,
  type State,
} from "@turnkeeper/core/internal";
import type { Conversation } from "../../scope.js";
import { callStore, reader } from "../../store/calls.js";
import { reportFault } from "../../supervision/faults.js";

/** This conversation, as far as the model may read it, and then those that are joined to it. */
export function searchable(conversation: Conversation): Searchable<State>[] {
  const { scope, id, journal, forModel } = conversation;
  const searcher =
    (of: string): Searchable<State>["search"] =>
    (query) =>
      callStore((stop) => scope.store.search(of, query, stop));
  const own: Searchable<State> = {
    state: journal.state,
    search: (query) => searcher(id)(query).then(forModel),
    read: (range) => journal.read(range).then(forModel),
  };
  const joined = conversation.situation().joined.map(({ conversation: other, state }) => ({
    state,
    search: searcher(other),
    read: reader(scope.store, other),
  }));
  return [own, ...joined];
}

/** The old lines that come with a run's messages. If the search fails, the turn goes on without. */
export async function oldLines(
  conversation: Conversation,
  { current }: CatchUp,
  stop: AbortSignal,
): Promise<string[]> {
  const searching = recallUnasked(current, conversation.scope.bot.handle, {
    situation: conversation.situation(),
    commit: conversation.commit,
    conversations: async () => searchable(conversation),
  });
  try {
    return await searching;
  } catch (error) {
    const what = "the search for old lines failed, so this turn goes without";
    const said = current.map(({ text }) => text);
    if (!stop.aborted) reportFault(conversation, { event: "recall-failed", what }, error, said);
    return [];
  }
}

import type { Loaded, Store } from "@turnkeeper/core";
import { emptyState, fold, restoreState, type State } from "@turnkeeper/core/internal";
import { callStore, pacedReader } from "./store-calls.js";

const PAGE = 1000;

/** A conversation's state, from its checkpoint or, if that cannot be used, from its whole journal. */
export async function stateFrom(
  store: Store,
  conversation: string,
  loaded: Loaded,
): Promise<State> {
  const restored = restoreState(loaded);
  if (restored) return restored;
  // No further than `loaded` reaches, because a hold goes on from there.
  const before = (loaded.entries.at(-1)?.seq ?? loaded.checkpoint?.seq ?? 0) + 1;
  let state = emptyState();
  for (;;) {
    const page = await pacedReader(store, conversation)({ after: state.seq, before, limit: PAGE });
    state = fold(state, page);
    if (page.length < PAGE) return state;
  }
}

export async function loadState(store: Store, conversation: string): Promise<State> {
  return stateFrom(
    store,
    conversation,
    await callStore((signal) => store.load(conversation, signal)),
  );
}

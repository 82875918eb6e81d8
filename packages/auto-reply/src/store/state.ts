import type { Hold, Loaded, Store } from "@turnkeeper/core";
import {
  type Entry,
  emptyState,
  fold,
  type Read,
  restoreState,
  type State,
} from "@turnkeeper/core/internal";
import { callStore, pacedReader } from "./calls.js";

const PAGE = 1000;

async function replay(read: Read<Entry>, from: State, before?: number): Promise<State> {
  for (let state = from; ; ) {
    const page = await read({ after: state.seq, before, limit: PAGE });
    state = fold(state, page);
    if (page.length < PAGE) return state;
  }
}

/** A conversation's state, from its checkpoint or, if that cannot be used, from its whole journal. */
export async function stateFrom(
  store: Store,
  conversation: string,
  loaded: Loaded & Pick<Hold, "lastSeq">,
): Promise<State> {
  // The replay stops where `loaded` ends, because the hold's next append returns the later entries.
  const last = loaded.lastSeq ?? loaded.entries.at(-1)?.seq ?? loaded.checkpoint?.seq ?? 0;
  const state = restoreState(loaded) ?? emptyState();
  return state.seq >= last ? state : replay(pacedReader(store, conversation), state, last + 1);
}

/**
 * A conversation's state, without holding the conversation. It is read in pages, because an erasure
 * drops the checkpoint, and loading a long journal in one piece would stall the process.
 */
export async function loadState(store: Store, conversation: string): Promise<State> {
  const loaded = await callStore((signal) => store.load(conversation, signal, PAGE));
  const state = await stateFrom(store, conversation, loaded);
  return loaded.entries.length === PAGE ? replay(pacedReader(store, conversation), state) : state;
}

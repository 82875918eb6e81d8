import * as z from "zod";
import type { Checkpoint, Loaded } from "../ports/store.js";
import { knownEntries } from "./codec.js";
import { emptyState, fold, type State, stateSchema } from "./machine.js";

/** Raise this number when the shape or the meaning of any feature's state changes. */
const STATE_FORMAT = 7;
const savedSchema = z.object({ v: z.literal(STATE_FORMAT), state: stateSchema });

export function toCheckpoint(state: State): Checkpoint {
  return { seq: state.seq, state: JSON.stringify({ v: STATE_FORMAT, state }) };
}

/**
 * Folds the entries onto the checkpoint. A checkpoint of another format gives `undefined`, and the
 * caller then folds the journal from its start.
 */
export function restoreState({ checkpoint, entries: stored }: Loaded): State | undefined {
  const entries = knownEntries(stored);
  if (!checkpoint) return fold(emptyState(), entries);
  let saved: State;
  try {
    saved = savedSchema.parse(JSON.parse(checkpoint.state)).state as State;
  } catch {
    return undefined;
  }
  return fold(saved, entries);
}

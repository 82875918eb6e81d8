// Edits and deletions. Each is an entry of its own, which `revise` applies to whatever is read.

import * as z from "zod";
import type { Folds } from "../kernel/feature.js";
import { pieceOf } from "../queue/follow-up.js";
import { dequeue, enqueue } from "../queue/requests.js";
import type { NewEntry, State } from "./needs.js";

export { entries, log } from "./entries.js";

/** The `seq` of the last revision. Nothing after it needs revising. */
export const stateSchema = z.number();
export const initial = (): number => 0;

export const fold: Folds<State, NewEntry> = {
  edited(state, entry) {
    const { id, sender } = entry.message;
    const piece = { ...pieceOf(entry.message), partial: false };
    // The request gets an id of its own, since the first text may have had a turn as a room event.
    const request = { id: `${id}+`, edits: id, sender, addressed: true, piece };
    const asked = entry.asks && enqueue(state, entry, { type: "message", ...request });
    return { revisions: entry.seq, ...asked };
  },
  erased: ({ revisions }, { seq, person }) => ({
    revisions: person === undefined ? revisions : seq,
  }),
  deleted: (state, { seq, seqs }) => ({ revisions: seq, ...dequeue(state, seqs) }),
};

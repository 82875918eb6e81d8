// What this feature sees of the rest of the engine.

import type { ErasureEntry } from "../erasure/entries.js";
import type { Queue } from "../queue/state.js";
import type { RevisionEntry } from "./entries.js";

export interface State {
  revisions: number;
  queue: Queue;
}

export type NewEntry = RevisionEntry | ErasureEntry;

// What this feature sees of the rest of the engine.

import type { Documents } from "../documents/state.js";
import type { ImportEntry } from "../imports/entries.js";
import type * as session from "../session/needs.js";
import type { Recall } from "./state.js";

export interface State extends session.State {
  recall: Recall;
  documents: Documents;
  revisions: number;
}

export type NewEntry = session.NewEntry | ImportEntry;

export interface Situation extends session.Situation {
  /** The chats that are searched besides this one. */
  joined: readonly { conversation: string }[];
}

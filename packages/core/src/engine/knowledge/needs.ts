// What this feature sees of the rest of the engine.

import type { Moment } from "../kernel/environment.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";
import type { KnowledgeEntry } from "./entries.js";
import type { KnowledgeSettings } from "./settings.js";

export interface State {
  knowledge: string[];
  turn: Turn | undefined;
}

export type NewEntry = KnowledgeEntry | TurnEntry;

export type Situation = Moment<KnowledgeSettings>;

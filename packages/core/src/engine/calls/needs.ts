// What this feature sees of the rest of the engine.

import type { ErasureEntry } from "../erasure/entries.js";
import type { Moment } from "../kernel/environment.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QuestionEntry } from "../questions/entries.js";
import type { RevisionEntry } from "../revisions/entries.js";
import type { SessionEntry } from "../session/entries.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";
import type { CallEntry } from "./entries.js";
import type { CallSettings } from "./settings.js";
import type { Calls } from "./state.js";

export interface State {
  calls: Calls;
  turn: Turn | undefined;
}

export type NewEntry =
  CallEntry | QuestionEntry | TurnEntry | OutboxEntry | ErasureEntry | RevisionEntry | SessionEntry;

export type Situation = Moment<CallSettings>;

// What this feature sees of the rest of the engine.

import type { Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Phase } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";

export interface State {
  turn: Turn | undefined;
  phase: Phase;
}

export type NewEntry = OutboxEntry | TurnEntry;

export type Situation = Moment<ChatPolicy>;

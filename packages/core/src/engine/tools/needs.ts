// What this feature sees of the rest of the engine.

import type { Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Phase } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { Queue } from "../queue/state.js";
import type { SessionEntry } from "../session/entries.js";
import type { Session } from "../session/state.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";

export interface State {
  turn: Turn | undefined;
  session: Session;
  queue: Queue;
  outbox: Outbox;
  phase: Phase;
  seq: number;
}

export type NewEntry = OutboxEntry | TurnEntry | SessionEntry;

export type Situation = Moment<ChatPolicy>;

// What this feature sees of the rest of the engine.

import type { CommandCall } from "../kernel/command.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { Phase } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { TurnEntry } from "../turn/entries.js";
import type { TurnSettings } from "../turn/settings.js";
import type { Turn } from "../turn/state.js";
import type { HandoverEntry } from "./entries.js";
import type { HandoverSettings } from "./settings.js";
import type { Handover } from "./state.js";

export interface State {
  handover: Handover;
  queue: Queue;
  turn: Turn | undefined;
  phase: Phase;
}

export type NewEntry = HandoverEntry | QueueEntry | OutboxEntry | TurnEntry;

export interface Situation
  extends Moment<HandoverSettings & TurnSettings>,
    Pick<Environment, "run"> {}

export type Call = CommandCall<State, Situation>;

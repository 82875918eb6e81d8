// What this feature sees of the rest of the engine.

import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Phase } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { Question } from "../questions/state.js";
import type { RetryEntry } from "../retries/entries.js";
import type { Retries } from "../retries/state.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";
import type { ProgressEntry } from "./entries.js";
import type { ProgressSettings } from "./settings.js";
import type { Progress } from "./state.js";
import type { Activity } from "./wording.js";

export interface State {
  progress: Progress;
  outbox: Outbox;
  turn: Turn | undefined;
  questions: Question[];
  retries: Retries;
  phase: Phase;
}

export type NewEntry = ProgressEntry | OutboxEntry | TurnEntry | RetryEntry;

export type Policy = ChatPolicy & ProgressSettings;

export interface Situation
  extends Moment<Policy>,
    Pick<Environment, "canRemove" | "editIntervalMs" | "render" | "run" | "sending" | "busy"> {
  /** What the run is doing, once it has used a tool. */
  activity?: Activity | undefined;
}

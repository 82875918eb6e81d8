// What this feature sees of the rest of the engine.

import type { BackgroundWork } from "../background/state.js";
import type { Visit } from "../desk/state.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Phase } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { Question } from "../questions/state.js";
import type { Retries } from "../retries/state.js";
import type { QueueEntry } from "./entries.js";
import type { Queue } from "./state.js";

export interface State {
  queue: Queue;
  outbox: Outbox;
  questions: Question[];
  retries: Retries;
  background: BackgroundWork | undefined;
  desk: Visit | undefined;
  phase: Phase;
  seq: number;
}

export type NewEntry = QueueEntry | OutboxEntry | ErasureEntry;

export type Policy = ChatPolicy;

export interface Situation extends Moment<Policy>, Pick<Environment, "draining"> {}

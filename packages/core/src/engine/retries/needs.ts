// What this feature sees of the rest of the engine.

import type { CallEntry } from "../calls/entries.js";
import type { CommandEntry } from "../commands/entries.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Phase } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { RevisionEntry } from "../revisions/entries.js";
import type { ScheduleEntry } from "../schedules/entries.js";
import type { Schedule } from "../schedules/state.js";
import type { SessionEntry } from "../session/entries.js";
import type { TurnEntry } from "../turn/entries.js";
import type { TurnSettings } from "../turn/settings.js";
import type { Turn } from "../turn/state.js";
import type { RetryEntry } from "./entries.js";
import type { RetrySettings } from "./settings.js";
import type { Retries } from "./state.js";

export interface State {
  retries: Retries;
  turn: Turn | undefined;
  queue: Queue;
  schedules: Schedule[];
  phase: Phase;
}

export type NewEntry =
  | RetryEntry
  | TurnEntry
  | QueueEntry
  | OutboxEntry
  | ScheduleEntry
  | SessionEntry
  | RevisionEntry
  | CallEntry
  | CommandEntry
  | ErasureEntry;

export type Policy = ChatPolicy & RetrySettings & TurnSettings;

export interface Situation extends Moment<Policy>, Pick<Environment, "draining"> {}

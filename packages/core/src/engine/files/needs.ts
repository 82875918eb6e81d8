// What this feature sees of the rest of the engine.

import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { ScheduleEntry } from "../schedules/entries.js";
import type { Schedule } from "../schedules/state.js";
import type { FileEntry } from "./entries.js";

export interface State {
  files: string[];
  outbox: Outbox;
  queue: Queue;
  schedules: Schedule[];
}

export type NewEntry = FileEntry | OutboxEntry | QueueEntry | ScheduleEntry;

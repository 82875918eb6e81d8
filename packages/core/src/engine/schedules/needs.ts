// What this feature sees of the rest of the engine.

import type { ChatSettings } from "../../chat/settings.js";
import type { CommandSettings } from "../commands/settings.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { CommandCall } from "../kernel/command.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { Retries } from "../retries/state.js";
import type { Turn } from "../turn/state.js";
import type { ScheduleEntry } from "./entries.js";
import type { ScheduleSettings } from "./settings.js";
import type { Schedule } from "./state.js";

export interface State {
  schedules: Schedule[];
  turn: Turn | undefined;
  queue: Queue;
  outbox: Outbox;
  retries: Retries;
  seq: number;
}

export type NewEntry = ScheduleEntry | QueueEntry | OutboxEntry | ErasureEntry;

export type Policy = ChatPolicy &
  ScheduleSettings &
  CommandSettings &
  Required<Pick<ChatSettings, "schedule">>;

export interface Situation extends Moment<Policy>, Pick<Environment, "draining"> {}

export type Call = CommandCall<State, Situation>;

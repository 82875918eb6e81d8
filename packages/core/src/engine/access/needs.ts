// What this feature sees of the rest of the engine.

import type { CommandSettings } from "../commands/settings.js";
import type { CommandCall } from "../kernel/command.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { RefusalEntry } from "../refusals/entries.js";
import type { Told } from "../refusals/state.js";
import type { AccessEntry } from "./entries.js";
import type { AccessState } from "./journal.js";
import type { AccessSettings } from "./settings.js";

export interface State {
  queue: Queue;
  refusals: Told[];
}

export type NewEntry = AccessEntry | QueueEntry | OutboxEntry | RefusalEntry;

export type Policy = ChatPolicy & AccessSettings & CommandSettings;

export interface Situation extends Moment<Policy>, Pick<Environment, "address"> {
  access: AccessState;
}

export type Call = CommandCall<State, Situation>;

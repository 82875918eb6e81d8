// What this feature sees of the rest of the engine.

import type { CommandCall } from "../kernel/command.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import type { TimeZoneEntry } from "./entries.js";
import type { TimeZoneSettings } from "./settings.js";
import type { ChosenZone } from "./state.js";

export interface State {
  timeZone: ChosenZone;
}

export type NewEntry = TimeZoneEntry | QueueEntry | OutboxEntry;

export interface Situation
  extends Moment<ChatPolicy & TimeZoneSettings>,
    Pick<Environment, "address"> {}

export type Call = CommandCall<State, Situation>;

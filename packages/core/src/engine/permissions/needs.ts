// What this feature sees of the rest of the engine.

import type { CommandSettings } from "../commands/settings.js";
import type { CommandCall } from "../kernel/command.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Turn } from "../turn/state.js";
import type { PermissionEntry } from "./entries.js";
import type { PermissionSettings } from "./settings.js";
import type { Permissions } from "./state.js";

export interface State {
  permissions: Permissions;
  turn: Turn | undefined;
}

export type NewEntry = PermissionEntry | QueueEntry | OutboxEntry;

export type Policy = ChatPolicy & PermissionSettings & CommandSettings;

export interface Situation extends Moment<Policy>, Pick<Environment, "runner"> {}

export type Call = CommandCall<State, Situation>;

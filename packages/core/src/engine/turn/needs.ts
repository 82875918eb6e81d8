// What this feature sees of the rest of the engine.

import type { BackgroundEntry } from "../background/entries.js";
import type { CallEntry } from "../calls/entries.js";
import type { CommandSettings } from "../commands/settings.js";
import type { ChosenModel } from "../commands/state.js";
import type { ChosenEffort } from "../effort/state.js";
import type { FactEntry } from "../facts/entries.js";
import type { FactSettings } from "../facts/settings.js";
import type { Fact, Joined } from "../facts/state.js";
import type { Environment } from "../kernel/environment.js";
import type { OutboxSettings } from "../outbox/settings.js";
import type { Permissions } from "../permissions/state.js";
import type { QueueSettings } from "../queue/settings.js";
import type { RetryEntry } from "../retries/entries.js";
import type { Retries } from "../retries/state.js";
import type { ScheduleEntry } from "../schedules/entries.js";
import type { Schedule } from "../schedules/state.js";
import type * as session from "../session/needs.js";
import type * as steering from "../steering/needs.js";
import type { TurnSettings } from "./settings.js";

export interface State extends steering.State {
  facts: Fact[];
  schedules: Schedule[];
  permissions: Permissions;
  commands: ChosenModel;
  effort: ChosenEffort;
  retries: Retries;
}

export type NewEntry =
  steering.NewEntry | BackgroundEntry | FactEntry | ScheduleEntry | RetryEntry | CallEntry;

export type Policy = steering.Policy &
  TurnSettings &
  QueueSettings &
  OutboxSettings &
  FactSettings &
  CommandSettings;

export interface Situation
  extends session.Situation,
    Pick<Environment, "address" | "runner" | "instance" | "draining" | "run" | "runIsIdle"> {
  policy: Policy;
  joined: Joined;
  flood: steering.Situation["flood"];
  ledger: steering.Situation["ledger"];
}

// What this feature sees of the rest of the engine.

import type { Environment } from "../kernel/environment.js";
import type { Ledger } from "../ledger/ledger.js";
import type { LedgerSettings } from "../ledger/settings.js";
import type { RefusalEntry } from "../refusals/entries.js";
import type { Told } from "../refusals/state.js";
import type * as retries from "../retries/needs.js";
import type { ScheduleEntry } from "../schedules/entries.js";
import type * as session from "../session/needs.js";
import type { BudgetSettings } from "./settings.js";

export interface State extends session.State, retries.State {
  refusals: Told[];
}

export type NewEntry = session.NewEntry | RefusalEntry | ScheduleEntry;

export type Policy = session.Policy & BudgetSettings & LedgerSettings;

export interface Situation
  extends session.Situation,
    Pick<Environment, "address" | "draining" | "run"> {
  policy: Policy;
  ledger: Ledger;
}

// What this feature sees of the rest of the engine.

import type { FloodCounter } from "../flood/counter.js";
import type { FloodSettings } from "../flood/settings.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { Ledger } from "../ledger/ledger.js";
import type { LedgerSettings } from "../ledger/settings.js";
import type { Question } from "../questions/state.js";
import type * as session from "../session/needs.js";
import type { SteeringEntry } from "./entries.js";
import type { Unaddressed } from "./state.js";

export interface State extends session.State {
  steering: Unaddressed;
  questions: Question[];
}

export type NewEntry = session.NewEntry | SteeringEntry;

export type Policy = session.Policy & FloodSettings & LedgerSettings;

export interface Situation
  extends Moment<Policy>,
    Pick<Environment, "address" | "run" | "draining"> {
  flood: Pick<FloodCounter, "isOver">;
  ledger: Ledger;
}

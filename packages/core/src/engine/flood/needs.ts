// What this feature sees of the rest of the engine.

import type { Environment } from "../kernel/environment.js";
import type { RefusalEntry } from "../refusals/entries.js";
import type { Told } from "../refusals/state.js";
import type * as session from "../session/needs.js";
import type { FloodCounter } from "./counter.js";
import type { FloodSettings } from "./settings.js";

export interface State extends session.State {
  refusals: Told[];
}

export type NewEntry = session.NewEntry | RefusalEntry;

export type Policy = session.Policy & FloodSettings;

export interface Situation extends session.Situation, Pick<Environment, "draining"> {
  policy: Policy;
  flood: Pick<FloodCounter, "isOver">;
}

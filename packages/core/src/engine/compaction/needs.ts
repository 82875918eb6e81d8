// What this feature sees of the rest of the engine.

import type { Environment } from "../kernel/environment.js";
import type { Ledger } from "../ledger/ledger.js";
import type { LedgerSettings } from "../ledger/settings.js";
import type * as session from "../session/needs.js";
import type { Compaction } from "./state.js";

export interface State extends session.State {
  compaction: Compaction;
}

export type NewEntry = session.NewEntry;

export interface Situation
  extends session.Situation,
    Pick<Environment, "address" | "draining" | "busy" | "canCompact"> {
  policy: session.Policy & LedgerSettings;
  ledger: Ledger;
}

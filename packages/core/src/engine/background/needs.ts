// What this feature sees of the rest of the engine.

import type { ErasureEntry } from "../erasure/entries.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Ledger } from "../ledger/ledger.js";
import type { LedgerSettings } from "../ledger/settings.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Permissions } from "../permissions/state.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { Turn } from "../turn/state.js";
import type { BackgroundEntry } from "./entries.js";
import type { BackgroundSettings } from "./settings.js";
import type { BackgroundWork } from "./state.js";

export interface State {
  background: BackgroundWork | undefined;
  turn: Turn | undefined;
  queue: Queue;
  permissions: Permissions;
  seq: number;
}

export type NewEntry = BackgroundEntry | QueueEntry | OutboxEntry | ErasureEntry;

export type Policy = ChatPolicy & BackgroundSettings & LedgerSettings;

export interface Situation
  extends Moment<Policy>,
    Pick<Environment, "address" | "instance" | "draining" | "busy"> {
  ledger: Ledger;
}

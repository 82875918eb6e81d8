// What this feature sees of the rest of the engine.

import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import type { RefusalEntry } from "./entries.js";
import type { Told } from "./state.js";

export interface State {
  refusals: Told[];
}

export type NewEntry = RefusalEntry | QueueEntry | OutboxEntry;

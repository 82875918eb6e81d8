// What this feature sees of the rest of the engine.

import type { CommandSettings } from "../commands/settings.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { CommandCall } from "../kernel/command.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { Session } from "../session/state.js";
import type { Turn } from "../turn/state.js";
import type { FactEntry } from "./entries.js";
import type { FactSettings } from "./settings.js";
import type { Fact, Joined } from "./state.js";

export interface State {
  facts: Fact[];
  session: Session;
  turn: Turn | undefined;
  queue: Queue;
}

export type NewEntry = FactEntry | QueueEntry | OutboxEntry | ErasureEntry;

export type Policy = ChatPolicy & FactSettings & CommandSettings;

export interface Situation
  extends Moment<Policy>,
    Pick<Environment, "machine" | "runner" | "account"> {
  joined: Joined;
}

export type Call = CommandCall<State, Situation>;

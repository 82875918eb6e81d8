// What this feature sees of the rest of the engine.

import type { Environment, Moment } from "../kernel/environment.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { Queue } from "../queue/state.js";
import type { Session } from "../session/state.js";
import type { DeskEntry } from "./entries.js";
import type { DeskSettings } from "./settings.js";
import type { Visit } from "./state.js";

export interface State {
  desk: Visit | undefined;
  session: Session;
  queue: Queue;
  outbox: Outbox;
}

export type NewEntry = DeskEntry | OutboxEntry;

export interface Situation
  extends Moment<DeskSettings>,
    Pick<Environment, "machine" | "draining" | "busy"> {}

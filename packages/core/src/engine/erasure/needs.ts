// What this feature sees of the rest of the engine.

import type { BackgroundWork } from "../background/state.js";
import type { Visit } from "../desk/state.js";
import type { Environment } from "../kernel/environment.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { Queue } from "../queue/state.js";
import type { RevisionEntry } from "../revisions/entries.js";
import type { Session } from "../session/state.js";
import type { Turn } from "../turn/state.js";
import type { ErasureEntry } from "./entries.js";
import type { Job } from "./state.js";

export interface State {
  erasure: Job[];
  session: Session;
  turn: Turn | undefined;
  queue: Queue;
  outbox: Outbox;
  background: BackgroundWork | undefined;
  desk: Visit | undefined;
}

export type NewEntry = ErasureEntry | RevisionEntry | OutboxEntry;

export interface Situation
  extends Pick<Environment, "busy" | "draining" | "run" | "sending" | "hooksStartedAt"> {
  now: number;
}

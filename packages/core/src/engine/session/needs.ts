// What this feature sees of the rest of the engine.

import type { BackgroundWork } from "../background/state.js";
import type { CompactionEntry } from "../compaction/entries.js";
import type { Compaction } from "../compaction/state.js";
import type { Visit } from "../desk/state.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Phase } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { RevisionEntry } from "../revisions/entries.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";
import type { SessionEntry } from "./entries.js";
import type { SessionSettings } from "./settings.js";
import type { Session } from "./state.js";

export interface State {
  session: Session;
  queue: Queue;
  outbox: Outbox;
  turn: Turn | undefined;
  background: BackgroundWork | undefined;
  compaction: Compaction;
  desk: Visit | undefined;
  phase: Phase;
  seq: number;
}

export type NewEntry =
  | SessionEntry
  | TurnEntry
  | QueueEntry
  | OutboxEntry
  | RevisionEntry
  | ErasureEntry
  | CompactionEntry;

export type Policy = ChatPolicy & SessionSettings;

export interface Situation
  extends Moment<Policy>,
    Pick<Environment, "machine" | "runner" | "account" | "hooks" | "hearingSince"> {}

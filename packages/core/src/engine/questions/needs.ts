// What this feature sees of the rest of the engine.

import type { CommandEntry } from "../commands/entries.js";
import type { CommandSettings } from "../commands/settings.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { CommandCall } from "../kernel/command.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { PermissionEntry } from "../permissions/entries.js";
import type { Permissions } from "../permissions/state.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { RefusalEntry } from "../refusals/entries.js";
import type { Told } from "../refusals/state.js";
import type { RevisionEntry } from "../revisions/entries.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";
import type { QuestionEntry } from "./entries.js";
import type { QuestionSettings } from "./settings.js";
import type { Question } from "./state.js";

export interface State {
  questions: Question[];
  turn: Turn | undefined;
  queue: Queue;
  outbox: Outbox;
  permissions: Permissions;
  refusals: Told[];
  seq: number;
}

export type NewEntry =
  | QuestionEntry
  | QueueEntry
  | OutboxEntry
  | TurnEntry
  | CommandEntry
  | PermissionEntry
  | RefusalEntry
  | RevisionEntry
  | ErasureEntry;

export type Policy = ChatPolicy & QuestionSettings & CommandSettings;

export interface Situation
  extends Moment<Policy>,
    Pick<Environment, "maxFileBytes" | "runner" | "run" | "draining" | "busy"> {
  /** How many questions wait for this person in the bot's other conversations on this machine. */
  openQuestions(sender: string): number;
}

export type Call = CommandCall<State, Situation>;

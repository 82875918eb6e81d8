// What this feature sees of the rest of the engine.

import type { WorkspaceStatus } from "../../ports/workspaces.js";
import type { CallEntry } from "../calls/entries.js";
import type { CommandEntry } from "../commands/entries.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { CommandCall } from "../kernel/command.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy, NoticesOf } from "../kernel/settings.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import type * as queue from "../queue/needs.js";
import type { SessionEntry } from "../session/entries.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";
import type { ChangeEntry } from "./entries.js";
import type { ChangeSettings } from "./settings.js";
import type { Changes } from "./state.js";

export interface State
  extends Pick<queue.State, "phase" | "outbox" | "queue" | "background" | "desk"> {
  changes: Changes;
  turn: Turn | undefined;
}

export type NewEntry =
  | ChangeEntry
  | CallEntry
  | CommandEntry
  | ErasureEntry
  | OutboxEntry
  | QueueEntry
  | SessionEntry
  | TurnEntry;

export type Policy = ChatPolicy &
  ChangeSettings &
  NoticesOf<{ expired: string; adminsOnly: string }>;

export interface Situation
  extends Moment<Policy>,
    Pick<Environment, "machine" | "draining" | "run" | "busy"> {
  takesSnapshots: boolean;
  workspace: WorkspaceStatus | undefined;
}

export type Call = CommandCall<State, Situation>;

import type { Skill } from "../ports/runner.js";
import type { WorkspaceStatus } from "../ports/workspaces.js";
import type { AccessState } from "./access/journal.js";
import type { FloodCounter } from "./flood/counter.js";
import type { CommandRow } from "./kernel/command.js";
import type { Environment, Moment } from "./kernel/environment.js";
import type { Ledger } from "./ledger/ledger.js";
import type { State } from "./machine.js";
import type { Policy } from "./policy.js";
import type { Activity } from "./progress/wording.js";
import type { SessionList } from "./resume/past.js";

/**
 * All that the worker supplies to a decision besides the journal. No feature sees the whole: each
 * names what it needs in its own `needs.ts`.
 */
export interface Situation extends Moment<Policy>, Environment {
  /** The chat commands of every feature. */
  commands: readonly CommandRow<State, Situation>[];
  /** The names that the runner suggests for `/model`. */
  suggestedModels: readonly string[];
  /** What the runner offers for `/effort` and for `/project`. */
  efforts: readonly string[];
  profiles: readonly string[];
  /** The project's skills, which are read only while a `/help` waits. */
  skills: readonly Skill[];
  /** The sessions, which are read only while a `/sessions` or a `/resume` waits. */
  sessions: SessionList | undefined;
  /** The chat has a workspace, and its runner takes snapshots. */
  takesSnapshots: boolean;
  /** The workspace's branch and changes, which are read only while a `/status` waits. */
  workspace: WorkspaceStatus | undefined;
  /** These two count over all of the bot's conversations on this machine. */
  flood: Pick<FloodCounter, "isOver">;
  openQuestions(sender: string): number;
  /** These three come from other journals, which are read before waiting work is decided on. */
  access: AccessState;
  ledger: Ledger;
  joined: readonly { conversation: string; state: State }[];
  /** Unfinished text that the preview does not show yet, and when the preview may change again. */
  draft?: { text: string; notBefore: number } | undefined;
  /** What the run is doing, once it has used a tool. */
  activity?: Activity | undefined;
}

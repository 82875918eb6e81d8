// What this feature sees of the rest of the engine.

import type { Skill } from "../../ports/runner.js";
import type { WorkspaceStatus } from "../../ports/workspaces.js";
import type { BackgroundSettings } from "../background/settings.js";
import type { ChangeSettings } from "../changes/settings.js";
import type { Changes } from "../changes/state.js";
import type { DeskEntry } from "../desk/entries.js";
import type { DeskSettings } from "../desk/settings.js";
import type { FloodCounter } from "../flood/counter.js";
import type { FloodSettings } from "../flood/settings.js";
import type { CommandCall, CommandRow } from "../kernel/command.js";
import type { Environment } from "../kernel/environment.js";
import type { Question } from "../questions/state.js";
import type { RefusalEntry } from "../refusals/entries.js";
import type { Told } from "../refusals/state.js";
import type * as turn from "../turn/needs.js";
import type { CommandEntry } from "./entries.js";

export interface State extends turn.State {
  questions: Question[];
  refusals: Told[];
  changes: Changes;
}

export type NewEntry = turn.NewEntry | CommandEntry | DeskEntry | RefusalEntry;

export type Policy = turn.Policy &
  FloodSettings &
  BackgroundSettings &
  DeskSettings &
  ChangeSettings;

export interface Situation
  extends turn.Situation,
    Pick<
      Environment,
      | "address"
      | "defaultModel"
      | "idempotent"
      | "commandHint"
      | "maxFileBytes"
      | "render"
      | "lastSentAt"
      | "inheritedUpTo"
      | "sending"
      | "hooksStartedAt"
    > {
  policy: Policy;
  flood: Pick<FloodCounter, "isOver">;
  /** The names that the runner suggests for `/model`. */
  suggestedModels: readonly string[];
  skills: readonly Skill[];
  takesSnapshots: boolean;
  workspace: WorkspaceStatus | undefined;
  /** The commands of every feature. */
  commands: readonly CommandRow<State, Situation>[];
}

export type Call = CommandCall<State, Situation>;

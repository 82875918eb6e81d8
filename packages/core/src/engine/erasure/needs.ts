// What this feature sees of the rest of the engine.

import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { RevisionEntry } from "../revisions/entries.js";
import type { Session } from "../session/state.js";
import type { Turn } from "../turn/state.js";
import type { ErasureEntry } from "./entries.js";
import type { ErasureSettings } from "./settings.js";
import type { Job } from "./state.js";

export interface State {
  erasure: Job[];
  session: Session;
  turn: Turn | undefined;
}

export type NewEntry = ErasureEntry | RevisionEntry;

export type Policy = ChatPolicy & ErasureSettings;

export interface Situation extends Moment<Policy>, Pick<Environment, "busy" | "draining"> {}

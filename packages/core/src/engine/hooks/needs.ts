// What this feature sees of the rest of the engine.

import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { SessionEntry } from "../session/entries.js";
import type { Session } from "../session/state.js";
import type { HookEntry } from "./entries.js";
import type { Ended } from "./state.js";

export interface State {
  hooks: Ended[];
  session: Session;
}

export type NewEntry = HookEntry | SessionEntry;

export type Policy = ChatPolicy;

export interface Situation extends Moment<Policy>, Pick<Environment, "hooks" | "hooksStartedAt"> {}

// What this feature sees of the rest of the engine.

import type { ErasureEntry } from "../erasure/entries.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Queue } from "../queue/state.js";
import type { TurnEntry } from "../turn/entries.js";
import type { Turn } from "../turn/state.js";
import type { OutboxEntry } from "./entries.js";
import type { OutboxSettings } from "./settings.js";
import type { Outbox } from "./state.js";

export interface State {
  outbox: Outbox;
  queue: Queue;
  turn: Turn | undefined;
}

export type NewEntry = OutboxEntry | TurnEntry | ErasureEntry;

export type Policy = ChatPolicy & OutboxSettings;

export interface Situation
  extends Moment<Policy>,
    Pick<
      Environment,
      | "idempotent"
      | "maxFileBytes"
      | "editIntervalMs"
      | "render"
      | "lastSentAt"
      | "inheritedUpTo"
      | "run"
      | "sending"
      | "hooksStartedAt"
    > {
  /** Unfinished text that the preview does not show yet, and when the preview may change again. */
  draft?: { text: string; notBefore: number } | undefined;
}

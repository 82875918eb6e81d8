// What this feature sees of the rest of the engine.

import type { ChangeEntry } from "../changes/entries.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Outbox } from "../outbox/state.js";
import type { QuestionEntry } from "../questions/entries.js";
import type { Question } from "../questions/state.js";
import type { TurnEntry } from "../turn/entries.js";
import type { QuestionPostEntry } from "./entries.js";
import type { QuestionPostSettings } from "./settings.js";
import type { QuestionPost } from "./state.js";

export interface State {
  questionPosts: QuestionPost[];
  questions: Question[];
  outbox: Outbox;
}

export type NewEntry =
  QuestionPostEntry | QuestionEntry | OutboxEntry | TurnEntry | ErasureEntry | ChangeEntry;

export interface Situation
  extends Moment<QuestionPostSettings>,
    Pick<Environment, "render" | "busy"> {}

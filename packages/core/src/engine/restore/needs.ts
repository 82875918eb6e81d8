// What this feature sees of the rest of the engine.

import type { BackgroundEntry } from "../background/entries.js";
import type { BackgroundWork } from "../background/state.js";
import type { Changes } from "../changes/state.js";
import type { HandoverSettings } from "../handover/settings.js";
import type { Handover } from "../handover/state.js";
import type { Environment } from "../kernel/environment.js";
import type { Phase } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type * as outbox from "../outbox/needs.js";
import type { QuestionPost } from "../question-posts/state.js";
import type { QueueEntry } from "../queue/entries.js";
import type { ScheduleEntry } from "../schedules/entries.js";
import type { Schedule } from "../schedules/state.js";
import type { Session } from "../session/state.js";
import type { TurnEntry } from "../turn/entries.js";
import type { RestoreEntry } from "./entries.js";
import type { Restore } from "./rights.js";
import type { RestoreSettings } from "./settings.js";
import type { Restored } from "./state.js";

export interface State extends outbox.State {
  restore: Restored;
  background: BackgroundWork | undefined;
  changes: Changes;
  handover: Handover;
  questionPosts: QuestionPost[];
  schedules: Schedule[];
  session: Session;
  phase: Phase;
}

export type NewEntry =
  RestoreEntry | BackgroundEntry | OutboxEntry | QueueEntry | TurnEntry | ScheduleEntry;

export interface Situation
  extends outbox.Situation,
    Pick<Environment, "machine" | "runner" | "account"> {
  policy: outbox.Policy & RestoreSettings & HandoverSettings;
  access: { restore?: Restore };
}

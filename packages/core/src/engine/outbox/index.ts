// Replies. Each is recorded, and each attempt announced, before anything is sent.

import { firstStep, type Step } from "../kernel/step.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { nextPreview } from "./preview.js";
import { nextSend } from "./send.js";
import type { EditStep, SendStep } from "./steps.js";

export { entries, log } from "./entries.js";
export { fold } from "./fold.js";
export { limits, notices, settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export function next(state: State, situation: Situation): Step<NewEntry> | SendStep | EditStep {
  const decisions = [nextSend, nextPreview];
  return firstStep<State, Situation, ReturnType<typeof next>>(decisions, state, situation);
}

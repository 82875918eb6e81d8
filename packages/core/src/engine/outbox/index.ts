// Replies. Each is recorded, and each attempt announced, before anything is sent.

import { type Decision, firstStep } from "../step.js";
import { nextPreview } from "./preview.js";
import { nextSend } from "./send.js";

export { entries, formats, log, notices, redoable } from "./entries.js";
export { fold, initial, stateSchema } from "./state.js";

export const next: Decision = (state, situation) =>
  firstStep([nextSend, nextPreview], state, situation);

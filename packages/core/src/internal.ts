// The engine, for auto-reply and the command, which are released with it. Not part of the public API.

export { visibleDraft } from "./delivery/visible.js";
export { admit } from "./engine/admit.js";
export { restoreState, toCheckpoint } from "./engine/checkpoint.js";
export { explainTurns, summarize, waitingSince } from "./engine/explain.js";
export { createFloodCounter, type FloodCounter } from "./engine/flood/counter.js";
export { afterHook, type Ended, sessionLines } from "./engine/hooks/index.js";
export { emptyState, fold, nextStep, type State } from "./engine/machine.js";
export { wordNotice } from "./engine/notices.js";
export { afterSend } from "./engine/outbox/outcome.js";
export { previewInterval } from "./engine/outbox/preview.js";
export { screenReplies } from "./engine/outbox/screen.js";
export {
  type BotPolicy,
  botPolicy,
  type Policy,
  policyFor,
  policySchema,
} from "./engine/policy.js";
export { askApproval } from "./engine/questions/approval.js";
export { takePress } from "./engine/questions/index.js";
export type { Read } from "./engine/queue/lines.js";
export { admitDeletion, admitEdit } from "./engine/revisions/intake.js";
export { readRevised } from "./engine/revisions/revise.js";
export { resumption, rewind } from "./engine/session/binding.js";
export { readGap } from "./engine/session/catch-up.js";
export type { Outbound, Situation, Step, Stopping } from "./engine/step.js";
export { COMMANDS, describeEntry, TOOLS } from "./engine/tables.js";
export { type ToolRow, type ToolScope, toolError } from "./engine/tools/call.js";
export { composeInput, contextNote } from "./engine/turn/compose.js";
export { endRun } from "./engine/turn/end-run.js";
export { type File, type FilePlan, isText, planFiles } from "./engine/turn/files.js";
export { runnerSetup } from "./engine/turn/setup.js";
export { planRun, type RunPlan } from "./engine/turn/start-run.js";
export { openTurn } from "./engine/turn/state.js";
export { beforeToolCall } from "./engine/turn/texts.js";
export { describeError, parseOptions } from "./options.js";
export {
  checkInbound,
  checkLastInput,
  checkParts,
  checkRunEvent,
  checkSendOutcome,
} from "./ports/checks.js";
export { formatTime } from "./time.js";
export * from "./transcript/internal.js";

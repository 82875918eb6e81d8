// The engine, for auto-reply and the command, which are released with it. Not part of the public API.

export { visibleDraft } from "./delivery/visible.js";
export { admit } from "./engine/admit.js";
export { restoreState, toCheckpoint } from "./engine/checkpoint.js";
export { explainTurns, summarize } from "./engine/explain.js";
export { createFloodCounter, type FloodCounter } from "./engine/flood/counter.js";
export { afterHook, type Ended, sessionLines } from "./engine/hooks/index.js";
export { emptyState, fold, nextStep, type State } from "./engine/machine.js";
export { wordNotice } from "./engine/notices.js";
export { previewInterval } from "./engine/outbox/preview.js";
export { afterSend } from "./engine/outbox/send.js";
export {
  type BotPolicy,
  botPolicy,
  type Policy,
  policyFor,
  policySchema,
} from "./engine/policy.js";
export { askApproval } from "./engine/questions/approval.js";
export { takePress } from "./engine/questions/index.js";
export { readGap } from "./engine/session/catch-up.js";
export type { Outbound, Situation, Step, Stopping } from "./engine/step.js";
export { COMMANDS, describeEntry, TOOLS } from "./engine/tables.js";
export { type ToolRow, type ToolScope, toolError } from "./engine/tools/call.js";
export { composeInput } from "./engine/turn/compose.js";
export { endRun } from "./engine/turn/end-run.js";
export { decodeTextFile, type File, type FilePlan, planFiles } from "./engine/turn/files.js";
export { runnerSetup } from "./engine/turn/setup.js";
export { planRun, type RunPlan } from "./engine/turn/start-run.js";
export { openTurn } from "./engine/turn/state.js";
export { describeError, parseOptions } from "./options.js";
export { formatTime } from "./time.js";
export * from "./transcript/internal.js";

// Shared by Turnkeeper's own packages, which are released together. Not part of the public API.

export { backoff } from "./backoff.js";
export { channelId } from "./chat/address.js";
export { admit } from "./chat/admit.js";
export {
  type Counted,
  countedBy,
  countTurn,
  isCurrent,
  isFlooding,
  type TurnCount,
} from "./chat/flood.js";
export { MESSAGE_TOOL, takeMessageCall } from "./delivery/message-tool.js";
export { wordNotice } from "./delivery/notices.js";
export { afterSend } from "./delivery/outbox.js";
export { previewInterval } from "./delivery/preview.js";
export { visibleDraft } from "./delivery/visible.js";
export { restoreState, toCheckpoint } from "./journal/checkpoint.js";
export { describeEntry } from "./journal/describe.js";
export { isRedoable } from "./journal/durability.js";
export { explainTurns, summarize } from "./journal/explain.js";
export { fold } from "./journal/fold.js";
export { isInSpan, spanRange, toLines } from "./journal/lines.js";
export { SPOKEN_TYPES } from "./journal/search.js";
export { type Ended, emptyState, type State, type Turn } from "./journal/state.js";
export { describeError, parseOptions } from "./options.js";
export { type BotPolicy, type Policy, policyFor, policySchema } from "./policy.js";
export { composeInput } from "./prompt/compose.js";
export { decodeTextFile, type File, type FilePlan, planFiles } from "./prompt/files.js";
export { runnerSetup } from "./prompt/setup.js";
export { type CatchUp, catchUp, type Gap } from "./session/catch-up.js";
export { afterHook } from "./session/hooks.js";
export { planRecall, recallResult } from "./session/recall.js";
export { formatTime } from "./time.js";
export * from "./transcript/internal.js";
export { askApproval, takePress } from "./turn/approval.js";
export { endRun } from "./turn/end-run.js";
export { nextStep } from "./turn/next-step.js";
export { planRun, type RunPlan } from "./turn/start-run.js";
export type { Outbound, Situation, Step, Stopping } from "./turn/step.js";

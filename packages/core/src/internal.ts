// The engine, for auto-reply and the command, which are released with it. Not part of the public API.

export { isSharedJournal } from "./chat/address.js";
export { conversationIds } from "./conversation-ids.js";
export { visibleDraft } from "./delivery/visible.js";
export { withoutBystanders } from "./engine/access/bystanders.js";
export {
  type AccessState,
  accessJournalId,
  changeAccess,
  emptyAccess,
  noteAccess,
} from "./engine/access/journal.js";
export { listedPolicy, peopleLists } from "./engine/access/listing.js";
export {
  CODE_LETTERS,
  judgeCode,
  PAIRING_JOURNAL,
  PAIRING_MS,
  PAIRING_REACH,
  readCode,
  writeCode,
} from "./engine/access/pairing.js";
export { pressOutcome } from "./engine/access/press-outcome.js";
export { unlistedRecheck } from "./engine/access/unlisted.js";
export { readNames } from "./engine/activity/names.js";
export { type ActivityItem, readActivity } from "./engine/activity/questions.js";
export {
  type Arrival,
  admit,
  asEdit,
  listsItsChat,
  storable,
  wouldAnswer,
} from "./engine/admit.js";
export { afterBackground } from "./engine/background/index.js";
export { checkRun, type RunPoint } from "./engine/budget/running.js";
export { budgetWarning, getsWarning } from "./engine/budget/warning.js";
export { callNotes } from "./engine/calls/notes.js";
export {
  type CallEnd,
  endCall,
  holdCall,
  isAllowedAlready,
  outcomeOf,
  resultFiles,
  startCall,
} from "./engine/calls/record.js";
export {
  identityOf,
  planUserCall,
  recordedResult,
  repeatAskedFor,
  repeatOf,
  skipped,
} from "./engine/calls/repeats.js";
export { afterReview, MOST_POSTED_PATCH, type Review } from "./engine/changes/answers.js";
export { type ReviewStep, takeUndoPress } from "./engine/changes/commands.js";
export { otherEffects } from "./engine/changes/other-effects.js";
export {
  afterFirstSnapshot,
  firstSnapshotDue,
  openChanges,
  whyUnavailable,
} from "./engine/changes/snapshots.js";
export { restoreState, toCheckpoint } from "./engine/checkpoint.js";
export { knownEntries } from "./engine/codec.js";
export { withoutMention } from "./engine/commands/parse.js";
export {
  afterCompaction,
  type CompactionEnd,
  isCompactionCapped,
} from "./engine/compaction/index.js";
export { deskLine } from "./engine/desk/lines.js";
export type { Visit } from "./engine/desk/state.js";
export { isStillSaid, MOST_SEARCHABLE_CHARS, passagesOf } from "./engine/documents/index.js";
export {
  concernsJoinedChats,
  joinedJob,
  runnerErasures,
} from "./engine/erasure/copies.js";
export type { EntryPlace } from "./engine/erasure/entries.js";
export { afterErasure, nextInUnlistedChat, retentionHorizon } from "./engine/erasure/index.js";
export {
  matchesOf,
  type NamedWords,
  namedWords,
  namesOf,
  personJob,
} from "./engine/erasure/person.js";
export {
  ERASURE_JOURNAL,
  type ErasureRequest,
  matchesFor,
  nextRequestStep,
  readRequests,
} from "./engine/erasure/requests.js";
export {
  expiredLedgers,
  hasTalkBefore,
  retentionJob,
  sweepInterval,
} from "./engine/erasure/retention.js";
export { rewritesFor } from "./engine/erasure/rewrites.js";
export { isJob, type JobEntry } from "./engine/erasure/target.js";
export { explainTurns, summarize, waitingSince } from "./engine/explain.js";
export { asJson, asMarkdown } from "./engine/export/formats.js";
export { exportItems } from "./engine/export/index.js";
export { joinedIds, notes as factNotes, personAt } from "./engine/facts/index.js";
export { hasRoomForFact } from "./engine/facts/tool.js";
export { filesInUse, safeName } from "./engine/files/index.js";
export { createFloodCounter, type FloodCounter } from "./engine/flood/counter.js";
export { judgeHealth } from "./engine/health.js";
export { asForwarded } from "./engine/history/lines.js";
export { entryAt, pages, readAll } from "./engine/history/pages.js";
export { afterHook } from "./engine/hooks/index.js";
export { erasedSessions, sessionLines } from "./engine/hooks/sessions.js";
export type { Ended } from "./engine/hooks/state.js";
export { importGeneration } from "./engine/imports/keys.js";
export type { Read } from "./engine/kernel/entry.js";
export { isBlocked } from "./engine/kernel/rights.js";
export type { Recording, Stopping } from "./engine/kernel/step.js";
export type { StoredFile } from "./engine/kernel/stored-file.js";
export {
  type FileInput,
  invalidInput,
  type Searchable,
  type ToolScope,
  toolError,
  toolsOn,
} from "./engine/kernel/tool.js";
export {
  emptyLedger,
  hasCap,
  type Ledger,
  ledgerId,
  noteSpending,
  spending,
} from "./engine/ledger/ledger.js";
export { type Entry, emptyState, fold, type NewEntry, type State } from "./engine/machine.js";
export type { OutFile } from "./engine/outbox/entries.js";
export { isSpeech } from "./engine/outbox/entries.js";
export { afterSend } from "./engine/outbox/outcome.js";
export { editInterval } from "./engine/outbox/preview.js";
export { MOST_FILES } from "./engine/outbox/replies.js";
export { screenReplies } from "./engine/outbox/screen.js";
export type { Outbound } from "./engine/outbox/steps.js";
export {
  type BotPolicy,
  botPolicy,
  type Policy,
  policySchema,
} from "./engine/policy.js";
export { afterRemoval } from "./engine/progress/index.js";
export type { Activity } from "./engine/progress/wording.js";
export { placeId } from "./engine/projects/entries.js";
export { afterClosing } from "./engine/question-posts/index.js";
export { type Asking, ask, type Permission, type Repeat, respond } from "./engine/questions/ask.js";
export { takePress } from "./engine/questions/press.js";
export { isAsking } from "./engine/questions/state.js";
export { afterTranscribing } from "./engine/questions/typed.js";
export { MAX_DATA_CHARS } from "./engine/queue/entries.js";
export { recallUnasked } from "./engine/recall/unasked.js";
export { allMessageIds, recentMessages } from "./engine/recent.js";
export { restoreIn } from "./engine/restore/rights.js";
export { listSessions } from "./engine/resume/past.js";
export { admitDeletion } from "./engine/revisions/deletion.js";
export { admitEdit } from "./engine/revisions/edit.js";
export { haveRolesChanged, ownersToLookUp } from "./engine/roles/index.js";
export { followClock, followSettings } from "./engine/schedules/adjust.js";
export { hasRoomFor, programEntry } from "./engine/schedules/from-program.js";
export { namesTime, readTiming } from "./engine/schedules/timing.js";
export { resumption, rewind } from "./engine/session/binding.js";
export { type CatchUp, type Gap, omittedBy, readGap } from "./engine/session/catch-up.js";
export { endSession } from "./engine/session/expiry.js";
export { lastMessagesGap } from "./engine/session/last-messages.js";
export type { Situation } from "./engine/situation.js";
export { findSkillCall, skillNote } from "./engine/skills/calls.js";
export { chooseSteering } from "./engine/steering/choose.js";
export { composeSteering, steeringGap } from "./engine/steering/input.js";
export {
  COMMANDS,
  describeEntry,
  type EngineStep,
  type EngineTool,
  nextStep,
  TOOLS,
  turnNotes,
} from "./engine/tables.js";
export { withChosenZone } from "./engine/time-zone/index.js";
export { adoptsTurn } from "./engine/turn/adopt.js";
export { composeInput, composeReminder, contextNote } from "./engine/turn/compose.js";
export { endRun } from "./engine/turn/end-run.js";
export {
  documentFile,
  type Extracted,
  type File,
  type FilePlan,
  planFiles,
} from "./engine/turn/files.js";
export { likelySetup, runnerSetup } from "./engine/turn/setup.js";
export { planRun, type RunPlan } from "./engine/turn/start-run.js";
export { openTurn } from "./engine/turn/state.js";
export { beforeToolCall } from "./engine/turn/texts.js";
export { tellUntranscribed } from "./engine/turn/untranscribed.js";
export { describeError, parseOptions } from "./options.js";
export {
  checkInbound,
  checkLastInput,
  checkParts,
  checkRunEvent,
  checkSendOutcome,
} from "./ports/checks.js";
export { addTotals, type Totals } from "./ports/run-outcome.js";
export { checkWorkspace } from "./ports/workspace-checks.js";
export { createDocumentIndex } from "./search/documents.js";
export type { Passage } from "./search/passages.js";
export { clip, spellOut } from "./text/quote.js";
export {
  DAY,
  dayOf,
  formatTime,
  fromWallClock,
  HOUR,
  parseTime,
  timeZoneSchema,
  wasClockAhead,
} from "./time.js";
export * from "./transcript/internal.js";

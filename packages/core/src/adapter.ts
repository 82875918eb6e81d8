// All that a Channel, Runner or Store needs. Turnkeeper's own adapters use nothing else of core.

export { backoff } from "./backoff.js";
export {
  type ChatFilter,
  channelAccessSchema,
  chatLookup,
} from "./chat/access.js";
export {
  type Address,
  channelId,
  conversationId,
  isSharedJournal,
  type Place,
  parseConversationId,
} from "./chat/address.js";
export type { Attachment, InboundMessage, Sender } from "./chat/message.js";
export { accessSchema, type ChatSettings } from "./chat/settings.js";
export { decodeEntry, encodeEntry } from "./engine/codec.js";
export { entryReferences } from "./engine/erasure/references.js";
export { entryWords } from "./engine/history/entry-words.js";
export { SPOKEN_TYPES, spokenText } from "./engine/history/spoken-text.js";
export { CHAT_COMMANDS } from "./engine/tables.js";
export { describeError, parseOptions, redact } from "./options.js";
export type * from "./ports/channel.js";
export type * from "./ports/desk.js";
export { Fault, isPermanent } from "./ports/fault.js";
export type { SpokenLine } from "./ports/hook.js";
export type * from "./ports/report.js";
export { addTotals, type Totals } from "./ports/run-outcome.js";
export type * from "./ports/runner.js";
export type * from "./ports/store.js";
export type * from "./ports/transfer.js";
export type * from "./ports/workspaces.js";
export { searchIndex, type WordIndex } from "./search/candidates.js";
export { searchTerms } from "./search/words.js";
export * from "./text/index.js";
export { dedupeTranscript } from "./transcript/dedupe.js";

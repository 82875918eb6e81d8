export type { ChatFilter } from "./chat/access.js";
export { type Address, conversationId, type Place, parseConversationId } from "./chat/address.js";
export type { Attachment, InboundMessage, Sender } from "./chat/message.js";
export { accessSchema, type ChatSettings, type DeliveryMode } from "./chat/settings.js";
export { type CliSessionEntry, setCliSessionBinding } from "./cli-session-binding.js";
export {
  type InboundEventKind,
  MESSAGE_TOOL_ONLY_DELIVERY_HINT,
  resolvePerTurnDeliveryDirective,
} from "./delivery/directive.js";
export { type FinishedTurn, type Settlement, settleTurn } from "./delivery/settle.js";
export { decodeEntry, encodeEntry, knownEntries } from "./engine/codec.js";
export type { ConversationSummary, TurnAccount } from "./engine/explain.js";
export type {
  ExportedApproval,
  ExportedCall,
  ExportedContent,
  ExportedPerson,
  ExportItem,
} from "./engine/export/items.js";
export { spokenText } from "./engine/history/spoken-text.js";
export type { Entry as KnownEntry } from "./engine/machine.js";
export {
  type CliSessionBinding,
  type CliSessionReuse,
  resolveCliSessionReuse,
} from "./engine/session/reuse.js";
export { CHAT_COMMANDS } from "./engine/tables.js";
export type * from "./ports/channel.js";
export type * from "./ports/desk.js";
export type * from "./ports/hook.js";
export type * from "./ports/report.js";
export type * from "./ports/runner.js";
export type * from "./ports/store.js";
export type * from "./ports/transfer.js";
export type * from "./ports/workspaces.js";
export { searchTerms } from "./search/words.js";
export * from "./text/index.js";
export * from "./transcript/index.js";

// All that a Channel, Runner or Store needs. Turnkeeper's own adapters use nothing else of core.

export { backoff } from "./backoff.js";
export { type ChatFilter, channelAccessSchema, chatLookup } from "./chat/access.js";
export {
  type Address,
  channelId,
  conversationId,
  type Place,
  parseConversationId,
} from "./chat/address.js";
export { CHAT_COMMANDS } from "./chat/commands.js";
export type { Attachment, InboundMessage, Sender } from "./chat/message.js";
export { accessSchema, type ChatSettings } from "./chat/settings.js";
export { decodeEntry, encodeEntry } from "./journal/codec.js";
export { isRedoable } from "./journal/durability.js";
export type { Entry, NewEntry } from "./journal/entries.js";
export { SPOKEN_TYPES, searchTerms, spokenText } from "./journal/search.js";
export { describeError, parseOptions } from "./options.js";
export type * from "./ports/channel.js";
export { Fault } from "./ports/fault.js";
export type * from "./ports/report.js";
export type {
  Failure,
  InputBlock,
  LastInput,
  RunEnd,
  RunEvent,
  Runner,
  RunRequest,
  Setup,
  Tool,
  ToolResult,
  Usage,
} from "./ports/runner.js";
export type * from "./ports/store.js";
export type * from "./ports/transfer.js";
export * from "./text/index.js";

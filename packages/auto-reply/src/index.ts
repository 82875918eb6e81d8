export { type AutoReply, createAutoReply } from "./auto-reply.js";
export type { ChannelHealth, Health } from "./health.js";
export { type Initiative, importHistory, type Post, sendTo } from "./initiatives.js";
export { type ConversationStatus, explainConversation, listConversations } from "./inspect.js";
export {
  type AutoReplyOptions,
  autoReplySettingsSchema,
  type BeforeSend,
  type Transcribe,
  type TurnContext,
} from "./options.js";
export { createPairingCode } from "./pairing.js";
export { type UsageRow, usageReport } from "./usage.js";
export type { ToolCall, TurnInfo, UserTool } from "./user-tools.js";

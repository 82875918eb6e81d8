export { type AutoReply, createAutoReply, type Initiative } from "./auto-reply.js";
export type { ChannelHealth, Health } from "./health.js";
export { type ConversationStatus, explainConversation, listConversations } from "./inspect.js";
export {
  type AutoReplyOptions,
  autoReplySettingsSchema,
  type BeforeSend,
  type Transcribe,
  type TurnContext,
} from "./options.js";
export type { ToolCall, TurnInfo, UserTool } from "./user-tools.js";

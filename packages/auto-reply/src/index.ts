export { type AutoReply, createAutoReply, type Initiative } from "./auto-reply.js";
export type { ChannelHealth } from "./connection.js";
export { type ConversationStatus, explainConversation, listConversations } from "./inspect.js";
export { type AutoReplyOptions, autoReplySettingsSchema, type Transcribe } from "./options.js";

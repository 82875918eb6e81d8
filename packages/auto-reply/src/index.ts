export {
  type ActivityReport,
  type Asker,
  activityReport,
  type DayActivity,
  type ListedQuestion,
  type QuestionList,
} from "./admin/activity.js";
export { adoptSession, type DeskOptions, takeToDesk } from "./admin/desk.js";
export { exportConversation } from "./admin/export.js";
export type { ForgetPersonOptions, ForgottenPerson, NameMatch } from "./admin/forget-person.js";
export type { ChannelHealth, Health } from "./admin/health.js";
export { importFacts } from "./admin/import-facts.js";
export { type ImportedLine, importHistory } from "./admin/import-history.js";
export {
  type ConversationStatus,
  explainConversation,
  listConversations,
  namesIn,
} from "./admin/inspect.js";
export { createPairingCode } from "./admin/pairing-code.js";
export { type Post, type Prompt, sendTo } from "./admin/post.js";
export { type ConfirmedRights, confirmRestore, unconfirmedBots } from "./admin/restore.js";
export { type UsageRow, usageReport } from "./admin/usage.js";
export { type AutoReply, createAutoReply } from "./auto-reply.js";
export { checkKnowledge } from "./knowledge/check.js";
export {
  type AutoReplyOptions,
  autoReplySettingsSchema,
  type BeforeSend,
  type Transcribe,
  type TurnContext,
} from "./options.js";
export type { ToolCall, TurnInfo, UserTool, UserToolResult } from "./user-tools.js";

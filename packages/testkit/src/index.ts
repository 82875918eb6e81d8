export type * from "./chat.js";
export {
  type CommandOptions,
  type Exit,
  type LogLine,
  type RunningCommand,
  startCommand,
} from "./command.js";
export * from "./discord/index.js";
export * from "./in-process/index.js";
export * from "./model/index.js";
export * from "./openclaw/index.js";
export * from "./postgres/index.js";
export * from "./slack/index.js";
export * from "./telegram/index.js";

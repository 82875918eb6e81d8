export { type SessionMemoryOptions, sessionMemory, sessionMemoryOptionsSchema } from "./hook.js";
export { TranscriptError } from "./open.js";
export {
  getRecentSessionContent,
  type ReadOptions,
  type RowFault,
  readAllMessages,
  readRecentMessages,
} from "./read.js";

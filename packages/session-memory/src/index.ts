export { type SessionMemoryOptions, sessionMemory, sessionMemoryOptionsSchema } from "./hook.js";
export { MAX_ROW_BYTES } from "./lines.js";
export { TranscriptError } from "./open.js";
export { parseMemoryFile } from "./parse-memory.js";
export {
  getRecentSessionContent,
  type ReadOptions,
  type RowFault,
  readAllMessages,
  readFileTurns,
  readRecentMessages,
} from "./read.js";

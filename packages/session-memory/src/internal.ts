// For the command and the OpenClaw plugin, which are released with this package. Not public API.

export { MAX_ROW_BYTES } from "./lines.js";
export { writeMemoryFile } from "./memory-file.js";
export { parseMemoryFile } from "./parse-memory.js";
export { readFileTurns } from "./read.js";

export { type SessionMemoryOptions, sessionMemory, sessionMemoryOptionsSchema } from "./hook.js";

export { type PinnedClaude, pinnedClaude } from "./pinned.js";
export type {
  ModelBlock,
  ModelReply,
  ModelRequest,
  ModelStandIn,
  ModelUsage,
  Script,
} from "./script.js";
export { startModel } from "./server.js";

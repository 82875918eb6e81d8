export { type PinnedClaude, pinnedClaude } from "./pinned.js";
export type { ModelBlock, ModelReply, ModelRequest, ModelStandIn, Script } from "./script.js";
export { startModel } from "./server.js";

export { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
export { claudeCli } from "./runner.js";

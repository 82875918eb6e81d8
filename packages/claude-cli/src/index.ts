export { checkProfiles, type ProfileCheck } from "./check-profiles.js";
export { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
export { claudeCli } from "./runner.js";

export { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
export { checkProfiles, type ProfileCheck } from "./profile/check-profiles.js";
export { claudeCli } from "./runner.js";

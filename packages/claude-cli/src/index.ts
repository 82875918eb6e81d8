export { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
export { checkProfiles, type ProfileCheck } from "./profile/check-profiles.js";
export { checkSandbox } from "./profile/sandbox.js";
export { claudeCli } from "./runner.js";

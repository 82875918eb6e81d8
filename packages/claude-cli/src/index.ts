export { checkApiKey } from "./check/api-key.js";
export { checkMcpServers, type McpServerCheck } from "./check/mcp-servers.js";
export { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
export { checkProfiles, type ProfileCheck } from "./profile/check-profiles.js";
export { checkSandbox } from "./profile/sandbox.js";
export { claudeCli } from "./runner.js";

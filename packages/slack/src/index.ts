export { slack } from "./channel.js";
export { checkSlack } from "./check/check.js";
export { slackManifest } from "./check/manifest.js";
export type { SlackOptions } from "./options.js";

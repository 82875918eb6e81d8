export { discord } from "./channel.js";
export { checkDiscord, type DiscordCheck } from "./check/check.js";
export { type DiscordOptions, discordOptionsSchema } from "./options.js";

// Shared by Turnkeeper's own packages, which are released together. Not part of the public API.
export { channelId } from "./chat/address.js";
export { describeError, parseOptions } from "./options.js";
export * from "./transcript/internal.js";

export { startDiscord } from "./stand-in.js";
export type * from "./types.js";

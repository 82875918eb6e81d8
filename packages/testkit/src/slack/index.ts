export { startSlack } from "./stand-in.js";
export type { SlackSaid, SlackStandIn, SlackStandInOptions } from "./types.js";

export { checkAgent } from "./check.js";
export type { AcpOptions } from "./options.js";
export { acp, formerAgents } from "./runner.js";
export { notesPaths } from "./session/folder.js";

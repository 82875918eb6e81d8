// A session is the talk between two resets. The agent's own sessions are a cache of that talk.

export { entries, log } from "./entries.js";
export { nextExpiry as next } from "./expiry.js";
export { fold } from "./fold.js";
export { settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

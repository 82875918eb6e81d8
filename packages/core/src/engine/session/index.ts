// The stretch between two resets, and the CLI sessions that cache it.

export { entries, log } from "./entries.js";
export { nextExpiry as next } from "./expiry.js";
export { fold } from "./fold.js";
export { settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

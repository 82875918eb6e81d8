// Turns. A turn takes more than one run after a crash, a nudge or a lost session.

export { entries, log } from "./entries.js";
export { fold } from "./fold.js";
export { nextTurn as next } from "./next.js";
export { limits, notices, settings } from "./settings.js";
export { stateSchema } from "./state.js";

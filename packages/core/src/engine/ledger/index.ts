// Each day has a journal of what its runs cost. No `forget` touches it.

export { entries, log } from "./entries.js";
export { limits } from "./settings.js";

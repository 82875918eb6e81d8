// The ledger is a shared journal for each day, of what that day's runs cost. `forget` leaves it alone.

export { entries, log } from "./entries.js";
export { limits } from "./settings.js";

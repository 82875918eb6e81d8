// Talk from before Turnkeeper, which only a search finds. An entry's `at` is when the line was said.

export { entries } from "./entries.js";

// Talk from before Turnkeeper, which only `recall` reads. An entry's `at` is when the line was said.

export { entries } from "./entries.js";

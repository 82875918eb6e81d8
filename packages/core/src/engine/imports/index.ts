// Talk from before Turnkeeper. Only `recall` reads it, and its `at` is when it was said.

export { entries } from "./entries.js";

// A tool call that has an effect is journalled before it runs, and its outcome after.

export { entries, log } from "./entries.js";

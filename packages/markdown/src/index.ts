export { format } from "./format.js";
export type { Formatted, Span, Style } from "./formatted.js";
export { split } from "./split.js";
export { displayWidth } from "./width.js";

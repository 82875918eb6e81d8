export { format, type Layout } from "./format.js";
export type { Formatted, Span, Style } from "./page.js";
export { slicer, split } from "./split.js";
export type { Table } from "./table.js";

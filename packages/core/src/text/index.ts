export { splitText, type TextRange, textRanges } from "./split.js";

export { splitText, type TextRange } from "./split.js";

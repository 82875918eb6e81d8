// Loaded at the first search. A bundler gives a CommonJS package's names only to a static import.
export { stem } from "porter2";

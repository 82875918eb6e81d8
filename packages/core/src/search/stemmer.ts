// The stemmer is loaded at the first search, so that a web page can import core with zod alone.
// This file exists because a bundler resolves a CommonJS package's names only in a static import.
export { stem } from "porter2";

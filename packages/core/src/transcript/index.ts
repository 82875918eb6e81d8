export type { TranscriptMessage } from "./format.js";

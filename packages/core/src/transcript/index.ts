export { extractTextMessageContent } from "./content.js";
export { dedupeTranscript } from "./dedupe.js";
export type { TranscriptMessage } from "./format.js";
export { stripInboundMetadata } from "./inbound.js";
export type { ReadingOptions } from "./turn.js";

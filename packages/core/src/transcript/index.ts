export { dedupeTranscript } from "./dedupe.js";
export type { TranscriptMessage } from "./format.js";
export { extractTextMessageContent } from "./rows/content.js";
export type { ReadingOptions } from "./turns/turn.js";
export { stripInboundMetadata } from "./unwrap/inbound.js";

export { auditBindings, type BindingFinding, isGroupSession } from "./audit-bindings.js";
export { auditTurn, type DeliveryEvidence, type Undelivered } from "./audit-turn.js";
export { type Link, walkBranch } from "./branch.js";
export { parseJson } from "./content.js";
export { type TurnOptions, turnsOf } from "./dedupe.js";
export { formatMessage } from "./format.js";
export { beginsLikeRow, linkOf, parseRow, provesTranscript, type Row, standInFor } from "./row.js";
export { readTurns, type Turn as TranscriptTurn } from "./turn.js";

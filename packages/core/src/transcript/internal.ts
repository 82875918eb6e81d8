export { auditBindings, type BindingFinding, isGroupSession } from "./audit/bindings.js";
export { auditTurn, type DeliveryEvidence, type Undelivered } from "./audit/delivery.js";
export { type TurnOptions, turnsOf } from "./dedupe.js";
export { formatMessage } from "./format.js";
export { type Link, walkBranch } from "./rows/branch.js";
export { parseJson } from "./rows/content.js";
export {
  beginsLikeRow,
  linkOf,
  parseRow,
  provesTranscript,
  type Row,
  standInFor,
} from "./rows/row.js";
export { readTurns, type Turn as TranscriptTurn } from "./turns/turn.js";

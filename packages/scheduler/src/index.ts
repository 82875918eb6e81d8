export { type Erasure, waitForErasure } from "./eraser.js";
export {
  closedError,
  createFaults,
  type Faults,
  noRoomFor,
  notStartedError,
  startedError,
} from "./faults.js";
export { runLeadTask } from "./lead.js";
export type { Appended, Claim, HoldState, Job, Outcome, Queue, Room } from "./queue.js";
export { channelOf, decodeRow, isMalformed, type Row, termsOf } from "./rows.js";
export { createScheduler, type Holder, type Scheduler } from "./scheduler.js";

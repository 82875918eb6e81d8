export { type Erasure, waitForErasure } from "./eraser.js";
export {
  closedError,
  createFaults,
  decodeRow,
  type Faults,
  isMalformed,
  noRoomFor,
  type Row,
} from "./faults.js";
export type { Appended, Claim, HoldState, Job, Outcome, Queue, Room } from "./queue.js";
export { createScheduler, type Holder, type Scheduler } from "./scheduler.js";

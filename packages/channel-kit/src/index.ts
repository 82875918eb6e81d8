export { type Access, type AccessLists, createAccess, withAccess } from "./access.js";
export { BoundedMap } from "./bounded-map.js";
export { type Check, runCheck } from "./check.js";
export { deliveryKey } from "./delivery-key.js";
export { checkFileSize, readAtMost, readBounded, readDownload } from "./download.js";
export { type Health, trackHealth } from "./health.js";
export { createQueues, passPress, type Queues, retryStore, storeMessage } from "./intake.js";
export {
  createLifecycle,
  identifyThenStart,
  type Lifecycle,
  type Listening,
  warn,
} from "./lifecycle.js";
export { neverConnected, type SendFailure } from "./network.js";
export { readNote, updateNote } from "./notes.js";
export { type Pace, paced } from "./pacing.js";
export { listOf, maybe } from "./payload.js";
export { retry } from "./retry.js";
export { isSameSecret } from "./secret.js";
export { shorten } from "./shorten.js";

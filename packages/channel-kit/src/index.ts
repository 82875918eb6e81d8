export { type Access, type AccessLists, createAccess, withAccess } from "./access.js";
export { type Check, runCheck } from "./check.js";
export { checkFileSize, readAtMost, readBounded, readDownload } from "./download.js";
export { type Health, trackHealth } from "./health.js";
export { createQueues, passPress, type Queues, retryStore, storeMessage } from "./intake.js";
export { createLifecycle, identifyThenStart, type Lifecycle, type Listening } from "./lifecycle.js";
export { neverConnected, type SendFailure } from "./network.js";
export { type Pace, paced } from "./pacing.js";
export { retry } from "./retry.js";

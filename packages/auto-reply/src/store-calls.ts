import type { Range, Store } from "@turnkeeper/core";
import { backoff, describeError, Fault } from "@turnkeeper/core/adapter";
import type { Read } from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import type { Services } from "./scope.js";
import { DEADLINES, supervise } from "./supervise.js";

const LONGEST_BACKOFF = 2000;

export const isPermanent = (error: unknown): boolean =>
  error instanceof Fault && error.kind === "permanent";

export const callStore = <T>(call: (signal: AbortSignal) => Promise<T>): Promise<T> =>
  supervise("The store", DEADLINES.store, call);

export const reader =
  (store: Store, conversation: string): Read =>
  (range: Range) =>
    callStore((signal) => store.read(conversation, range, signal));

export interface Retrying {
  giveUp: AbortSignal;
  conversation?: string;
  /** Errors that a retry cannot mend, besides permanent faults. */
  isFinal?(error: unknown): boolean;
}

/** Keeps trying the store, through a full disk or an outage. Meanwhile `health` names the fault. */
export async function retryStore<T>(
  { report, vitals }: Services,
  attempt: () => Promise<T>,
  { giveUp, conversation, isFinal }: Retrying,
): Promise<T> {
  try {
    for (let failures = 1; ; failures += 1) {
      try {
        return await attempt();
      } catch (error) {
        if (giveUp.aborted || isPermanent(error) || isFinal?.(error)) throw error;
        vitals.storeFaults.set(attempt, describeError(error));
        const message = `the store failed, and is being tried again: ${describeError(error)}`;
        report({ level: "error", event: "store-failed", message, conversation });
        await pause(backoff(failures, LONGEST_BACKOFF), giveUp);
      }
    }
  } finally {
    vitals.storeFaults.delete(attempt);
  }
}

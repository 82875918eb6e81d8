import { pause, unlessAborted, untilAny } from "@turnkeeper/waiting";
import type { Conversation } from "../scope.js";

/**
 * A call to `Channel.reconcile`, which goes on beside the loop. The call lasts for as long as the
 * platform's history cannot be read.
 */
export interface Reconciliation {
  /** Whether the call has ended. If the call failed, this throws its error. */
  isOver(): boolean;
  /** Resolves when the call ends, or after `ms` at the latest. */
  waitAtMost(ms: number): Promise<void>;
  cancel(): void;
}

/** Starts the call, and wakes the conversation's loop when the call ends. */
export function startReconciliation(conversation: Conversation): Reconciliation {
  const { scope, address, abandoned, wake } = conversation;
  const over = new AbortController();
  let fault: { error: unknown } | undefined;
  void untilAny([abandoned, scope.closing, over.signal], (signal) =>
    unlessAborted(Promise.resolve(scope.channel.reconcile?.(address, signal)), signal),
  )
    .catch((error: unknown) => {
      fault = { error };
    })
    .finally(() => {
      over.abort();
      wake();
    });
  return {
    isOver(): boolean {
      if (fault) throw fault.error;
      return over.signal.aborted;
    },
    waitAtMost: (ms: number): Promise<void> => pause(ms, over.signal),
    cancel: (): void => over.abort(),
  };
}

import { pause, unlessAborted, untilAny } from "@turnkeeper/waiting";
import type { Conversation } from "../scope.js";
import { updateRoles } from "./roles.js";

/**
 * A call that asks the channel for missed deletions and for owners' roles, and goes on beside the
 * loop. The call lasts for as long as the platform cannot be read.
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
  async function reconcile(signal: AbortSignal): Promise<void> {
    await scope.channel.reconcile?.(address, signal);
    await updateRoles(conversation, signal);
  }
  void untilAny([abandoned, scope.closing, over.signal], (signal) =>
    unlessAborted(reconcile(signal), signal),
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

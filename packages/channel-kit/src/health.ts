import type { Inbox } from "@turnkeeper/core/adapter";

/** Sets the reason why one cause keeps messages from arriving, or clears it with `undefined`. */
export type Health = (cause: string, reason: string | undefined) => void;

/**
 * Tells the inbox the oldest reason that still holds, whenever that changes. When `signal` aborts,
 * the reason is cleared for good: a machine that no longer leads is not expected to receive.
 */
export function trackHealth(inbox: Pick<Inbox, "deaf">, signal: AbortSignal): Health {
  const reasons = new Map<string, string>();
  let told: string | undefined;

  function tell(): void {
    const [reason] = signal.aborted ? [] : reasons.values();
    if (reason === told) return;
    told = reason;
    inbox.deaf(reason);
  }

  signal.addEventListener("abort", tell, { once: true });
  return (cause, reason) => {
    if (reason === undefined) reasons.delete(cause);
    else reasons.set(cause, reason);
    tell();
  };
}

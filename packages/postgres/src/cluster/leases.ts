/** A lease that goes this long without a heartbeat may be taken by another node. */
export const LEASE_MS = 10_000;
export const LEASE_EXPIRY = `now() + interval '${LEASE_MS} milliseconds'`;

/** The right to a row of `jobs` or `leads`, which this node's heartbeats renew. */
export interface Lease {
  id: string;
  /** The conversation, or the lead's channel. */
  name: string;
  lost: AbortSignal;
  /** Takes note of a heartbeat that was sent at `sentAt` and renewed it. */
  confirm(sentAt: number): void;
  /** Stops renewing it, and aborts `lost`. */
  drop(): void;
}

export interface Leases {
  /** Keeps a lease, and drops it after `timeoutMs` without a confirmed heartbeat. */
  keep(id: string, name: string, claimedAt: number, timeoutMs: number): Lease;
  all(): Lease[];
}

export function createLeases(): Leases {
  const kept = new Set<Lease>();
  return {
    keep(id: string, name: string, claimedAt: number, timeoutMs: number): Lease {
      const lost = new AbortController();
      let timer: NodeJS.Timeout | undefined;
      const lease: Lease = {
        id,
        name,
        lost: lost.signal,
        drop(): void {
          clearTimeout(timer);
          kept.delete(lease);
          lost.abort();
        },
        // The timeout is counted from the sending, since this process may have been paused before the answer.
        confirm(sentAt: number): void {
          clearTimeout(timer);
          if (lost.signal.aborted) return;
          const left = sentAt + timeoutMs - performance.now();
          if (left > 0) timer = setTimeout(lease.drop, left);
          else lease.drop();
        },
      };
      kept.add(lease);
      lease.confirm(claimedAt);
      return lease;
    },
    all: (): Lease[] => [...kept],
  };
}

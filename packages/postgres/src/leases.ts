import type { Attempt, Jobs } from "./jobs.js";
import type { Link } from "./link.js";

/** A fetched job that this node keeps alive. */
export interface Lease {
  queue: string;
  job: Attempt;
  lost: AbortSignal;
  /** Stops the heartbeats and aborts `lost`. Unless it was deleted, pg-boss then retries the job. */
  drop(): void;
}

export interface Leases {
  /** It is lost when pg-boss says so, or after `patienceMs` without a confirmed heartbeat. */
  take(queue: string, job: Attempt, fetchedAt: number, patienceMs: number): Lease;
  renew(link: Link): Promise<void>;
  /** Returns those that it dropped. */
  dropAll(): Lease[];
}

interface Kept extends Lease {
  confirm(askedAt: number): void;
}

export function createLeases({ boss }: Jobs): Leases {
  const kept = new Set<Kept>();
  return {
    take(queue: string, { id, retryCount }: Attempt, fetchedAt: number, patienceMs: number): Lease {
      const lost = new AbortController();
      let timer: NodeJS.Timeout | undefined;
      const lease: Kept = {
        queue,
        job: { id, retryCount },
        lost: lost.signal,
        drop(): void {
          clearTimeout(timer);
          kept.delete(lease);
          lost.abort();
        },
        // Counted from the asking, since this process may have been paused before the answer.
        confirm(askedAt: number): void {
          clearTimeout(timer);
          if (lost.signal.aborted) return;
          const left = askedAt + patienceMs - performance.now();
          if (left > 0) timer = setTimeout(lease.drop, left);
          else lease.drop();
        },
      };
      kept.add(lease);
      lease.confirm(fetchedAt);
      return lease;
    },
    async renew(link: Link): Promise<void> {
      for (const queue of new Set([...kept].map(({ queue }) => queue))) {
        const leases = [...kept].filter((lease) => lease.queue === queue);
        if (leases.length === 0) continue;
        const askedAt = performance.now();
        const jobs = leases.map(({ job }) => job);
        const touched = new Set((await boss.touch(queue, jobs, { db: link })).settled);
        for (const lease of leases) {
          if (touched.has(lease.job.id)) lease.confirm(askedAt);
          else lease.drop();
        }
      }
    },
    dropAll(): Lease[] {
      const leases = [...kept];
      for (const lease of leases) lease.drop();
      return leases;
    },
  };
}

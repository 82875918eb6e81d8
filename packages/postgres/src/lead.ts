import { backoff } from "@turnkeeper/core/adapter";
import { pause, untilAny } from "@turnkeeper/waiting";
import type { Context } from "./context.js";
import { HEARTBEAT_SECONDS } from "./jobs.js";

/** Nothing fences a leader, so one that is cut off steps down before its job can be retried. */
const PATIENCE_MS = (HEARTBEAT_SECONDS - 2) * 1000;

/** The lead is a job that never completes, in a queue that admits one. */
export async function runLead(
  { db, jobs, leases, warn }: Context,
  channel: string,
  task: (signal: AbortSignal) => Promise<void>,
  stop: AbortSignal,
  nextChance: (stop: AbortSignal) => Promise<void>,
): Promise<void> {
  let failures = 0;

  async function stand(): Promise<void> {
    const queue = await jobs.queue("lead", channel);
    await jobs.boss.send(queue, {});
    const fetchedAt = performance.now();
    const [job] = await jobs.boss.fetch(queue);
    if (!job) return;
    const lease = leases.take(queue, job, fetchedAt, PATIENCE_MS);
    const ranOut = await untilAny([stop, lease.lost], async (signal) => {
      try {
        if (!signal.aborted) await task(signal);
      } catch (error) {
        if (!signal.aborted) warn("lead-failed", `Receiving for ${channel} failed`, error);
      }
      return !signal.aborted;
    });
    failures = ranOut ? failures + 1 : 0;
    lease.drop();
    await jobs.boss.deleteJob(queue, lease.job);
    await db.once(`SELECT ${db.schema}.tell('{"kind": "changed"}')`);
    if (ranOut) await pause(backoff(failures), stop);
  }

  while (!stop.aborted) {
    await stand().catch((error) => warn("store-failed", "Standing for the lead failed", error));
    await nextChance(stop);
  }
}

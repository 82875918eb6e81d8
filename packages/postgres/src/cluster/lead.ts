import { randomUUID } from "node:crypto";
import { backoff } from "@turnkeeper/core/adapter";
import { runLeadTask } from "@turnkeeper/scheduler";
import { pause, untilAny } from "@turnkeeper/waiting";
import type { Context } from "./context.js";
import { LEASE_EXPIRY, LEASE_MS } from "./leases.js";

/** Nothing can refuse a leader's polling, so a leader that is cut off steps down before its lease expires. */
const STEP_DOWN_MS = LEASE_MS - 2000;

/** Runs `task` whenever this node has the channel's row of `leads`, and tries for it at each heartbeat. */
export async function runLead(
  { db, leases, faults }: Context,
  channel: string,
  task: (signal: AbortSignal) => Promise<void>,
  stop: AbortSignal,
  nextHeartbeat: (stop: AbortSignal) => Promise<void>,
): Promise<void> {
  const s = db.schema;
  let failures = 0;

  async function tryToLead(): Promise<void> {
    const [id, claimedAt] = [randomUUID(), performance.now()];
    // The first WHERE spares the followers a row lock, and so a commit, at each heartbeat.
    const won = await db.once(
      `INSERT INTO ${s}.leads AS l SELECT $1, $2, ${LEASE_EXPIRY}
       WHERE NOT EXISTS (SELECT FROM ${s}.leads WHERE channel = $1 AND due_at > now())
       ON CONFLICT (channel) DO UPDATE SET lease = excluded.lease, due_at = excluded.due_at
       WHERE l.due_at <= now() AND ${s}.leases_expire() RETURNING true`,
      [channel, id],
    );
    if (won.length === 0) return;
    const lease = leases.keep(id, channel, claimedAt, STEP_DOWN_MS);
    const endedEarly = await untilAny([stop, lease.lost], async (signal) => {
      await runLeadTask(channel, task, signal, faults);
      return !signal.aborted;
    });
    failures = endedEarly ? failures + 1 : 0;
    lease.drop();
    await db.once(
      `WITH lead AS (DELETE FROM ${s}.leads WHERE lease = $1) SELECT ${s}.tell('{"kind": "changed"}')`,
      [id],
    );
    if (endedEarly) await pause(backoff(failures), stop);
  }

  while (!stop.aborted) {
    await tryToLead().catch((error) =>
      faults.warn("store-failed", "Taking the lead failed", error),
    );
    await nextHeartbeat(stop);
  }
}

import type { Context } from "./context.js";
import { HEARTBEAT_SECONDS } from "./jobs.js";

/** Has pg-boss retry the jobs of nodes that died. */
export async function recoverOverdue({ db, jobs }: Context, queues: string[]): Promise<void> {
  // After the server restarts, living nodes get a moment to be heard from first.
  const overdue = await db.once<{ name: string }>(
    `SELECT DISTINCT name FROM ${jobs.table}
     WHERE name = ANY ($1) AND state = 'active'
       AND heartbeat_on < now() - interval '${HEARTBEAT_SECONDS} seconds'
       AND pg_postmaster_start_time() < now() - interval '3 seconds'`,
    [queues],
  );
  for (const { name } of overdue) await jobs.boss.supervise(name);
  if (overdue.length > 0) await db.once(`SELECT ${db.schema}.tell('{"kind": "changed"}')`);
}

/** Frees conversations that are blocked by a job that has failed for good or been deleted. */
export async function sweep({ db, jobs }: Context, channel: string): Promise<void> {
  const s = db.schema;
  const queue = await jobs.queue("work", channel);
  const blocked = await db.once<{ name: string; job: string }>(
    `SELECT name, job FROM ${s}.conversations c WHERE channel = $1 AND job IS NOT NULL
     AND NOT EXISTS (SELECT FROM ${jobs.table} j WHERE j.name = $2 AND j.id = c.job AND state <= 'active')`,
    [channel, queue],
  );
  for (const { name, job } of blocked) {
    await db.once(
      `SELECT ${s}.schedule(id, $3)
       FROM (SELECT id FROM ${s}.conversations WHERE name = $1 AND job = $2 FOR UPDATE) still`,
      [name, job, await jobs.plan({ channel, conversation: name })],
    );
    await jobs.boss.deleteJob(queue, job);
  }
  await db.once(`DELETE FROM ${s}.workers WHERE seen_at < now() - interval '1 hour'`);
}

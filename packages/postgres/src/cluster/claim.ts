import type { Job, Room } from "@turnkeeper/scheduler";
import { OUTAGE_MS } from "../database/database.js";
import type { Context } from "./context.js";
import { erasuresOf } from "./erasures.js";
import { jobCalls } from "./job.js";
import { LEASE_EXPIRY } from "./leases.js";

/** A job is offered to one node for this long. The offer lapses, since that node may have set the conversation aside. */
const OFFER_SECONDS = 5;

type Claimed = Pick<Job, "conversation" | "lastSeq" | "failures" | "housekeeping" | "hasErasures">;

/**
 * Takes a lease on up to `room.all` due conversations, apart from those offered to `peers`. It locks
 * the conversation's row too, so an earlier holder's append either comes before it or is refused.
 */
export async function claimJobs(
  context: Context,
  channel: string,
  peers: string[],
  room: Room,
): Promise<Job[]> {
  const { db, self, faults, leases } = context;
  const s = db.schema;
  const claimedAt = performance.now();
  const due = (housekeeping: boolean, limit: string): string =>
    `SELECT name FROM ${s}.jobs JOIN ${s}.conversations USING (name)
     WHERE jobs.channel = $1 AND housekeeping = ${housekeeping} AND due_at <= now()
       AND (lease IS NULL OR ${s}.leases_expire())
       AND (coalesce(offered_to, '') <> ALL ($2) OR due_at < now() - interval '${OFFER_SECONDS} seconds')
       AND name <> ALL ($3)
     ORDER BY due_at LIMIT ${limit} FOR UPDATE SKIP LOCKED`;
  // A job stops being housekeeping when it is claimed, since a message may come during the lease.
  const rows = await db.once<Claimed & { lease: string }>(
    `WITH awaited AS MATERIALIZED (${due(false, "$4::int")}),
     spare AS MATERIALIZED (${due(true, "$7::int")}),
     leased AS (
       UPDATE ${s}.jobs
       SET lease = gen_random_uuid(), due_at = ${LEASE_EXPIRY}, offered_to = NULL, step = 0,
           housekeeping = false
       WHERE name = ANY (ARRAY(SELECT name FROM awaited UNION ALL SELECT name FROM spare LIMIT $4::int))
       RETURNING name, lease, failures
     )
     UPDATE ${s}.conversations c SET node = $5, machine = $6 FROM leased WHERE c.name = leased.name
     RETURNING c.name AS conversation, lease, failures, last_seq AS "lastSeq",
       c.name IN (SELECT name FROM spare) AS housekeeping,
       EXISTS (SELECT FROM (${erasuresOf(s, "$6")}) e
               WHERE conversation = leased.name COLLATE "default") AS "hasErasures"`,
    [channel, peers, [...faults.setAside], room.all, self.node, self.machine, room.housekeeping],
  );
  return rows.map(({ lease: id, ...claimed }) => {
    const lease = leases.keep(id, claimed.conversation, claimedAt, OUTAGE_MS);
    return { ...claimed, ...jobCalls(context, lease), lost: lease.lost };
  });
}

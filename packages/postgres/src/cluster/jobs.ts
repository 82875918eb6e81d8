import type { Context } from "./context.js";
import { type Erasure, erasuresOf } from "./erasures.js";
import { LEASE_EXPIRY } from "./leases.js";

/** An offer lapses, since its node may have set the conversation aside. */
const OFFER_SECONDS = 5;

/** A conversation with work, as this node has just claimed it. */
export interface Job {
  name: string;
  lease: string;
  lastSeq: number;
  /** How many holders in a row have failed. */
  failures: number;
  housekeeping: boolean;
  /** What this machine has yet to erase of its files. */
  erasures: Erasure[];
}

/**
 * Takes a lease on up to `room.all` due conversations, apart from those offered to `peers`. It locks
 * the conversation's row too, so an earlier holder's append either comes before it or is refused.
 */
export function claimJobs(
  { db, self, damage }: Context,
  channel: string,
  peers: string[],
  room: { all: number; housekeeping: number },
): Promise<Job[]> {
  const s = db.schema;
  const due = (housekeeping: boolean, limit: string): string =>
    `SELECT name FROM ${s}.jobs JOIN ${s}.conversations USING (name)
     WHERE jobs.channel = $1 AND housekeeping = ${housekeeping} AND due_at <= now()
       AND (lease IS NULL OR ${s}.leases_expire())
       AND (coalesce(offered_to, '') <> ALL ($2) OR due_at < now() - interval '${OFFER_SECONDS} seconds')
       AND name <> ALL ($3)
     ORDER BY due_at LIMIT ${limit} FOR UPDATE SKIP LOCKED`;
  // A job stops being housekeeping when it is claimed, since a message may come during the lease.
  return db.once<Job>(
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
     RETURNING c.name, lease, failures, last_seq AS "lastSeq",
       c.name IN (SELECT name FROM spare) AS housekeeping,
       (SELECT coalesce(json_agg(e ORDER BY seq), '[]') FROM (${erasuresOf(s, "$6")}) e
        WHERE conversation = leased.name COLLATE "default") AS erasures`,
    [channel, peers, [...damage.setAside], room.all, self.node, self.machine, room.housekeeping],
  );
}

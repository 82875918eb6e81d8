import type { Context } from "./context.js";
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
  /** The `seq` of a `forgotten` entry for which this machine has yet to erase its files. */
  erasure: number | null;
}

/**
 * Takes a lease on up to `limit` due conversations, apart from those offered to `peers`. It locks
 * the conversation's row too, so an earlier holder's append either comes before it or is refused.
 */
export function claimJobs(
  { db, self, damage }: Context,
  channel: string,
  peers: string[],
  limit: number,
): Promise<Job[]> {
  const s = db.schema;
  return db.once<Job>(
    `WITH due AS MATERIALIZED (
       SELECT name FROM ${s}.jobs JOIN ${s}.conversations USING (name)
       WHERE jobs.channel = $1 AND due_at <= now() AND (lease IS NULL OR ${s}.leases_expire())
         AND (coalesce(offered_to, '') <> ALL ($2) OR due_at < now() - interval '${OFFER_SECONDS} seconds')
         AND name <> ALL ($3)
       ORDER BY due_at LIMIT $4 FOR UPDATE SKIP LOCKED
     ), leased AS (
       UPDATE ${s}.jobs
       SET lease = gen_random_uuid(), due_at = ${LEASE_EXPIRY}, offered_to = NULL, step = 0
       WHERE name = ANY (ARRAY(SELECT name FROM due)) RETURNING name, lease, failures
     )
     UPDATE ${s}.conversations c SET node = $5, machine = $6 FROM leased WHERE c.name = leased.name
     RETURNING c.name, lease, failures, last_seq AS "lastSeq",
       (SELECT seq FROM ${s}.erasures e WHERE e.machine = $6 AND conversation = leased.name COLLATE "default") AS erasure`,
    [channel, peers, [...damage.setAside], limit, self.node, self.machine],
  );
}

import type { Context } from "./context.js";
import { erasuresOf } from "./erasures.js";
import { LEASE_EXPIRY } from "./leases.js";
import type { Link } from "./link.js";
import { ALIVE } from "./route.js";

/** What a node tells the others about itself. */
export interface Capacity {
  channels: string[];
  holds: number;
  hasRoom: boolean;
}

export interface News {
  /** The other nodes that have room. */
  peers: { node: string; channels: string[] }[];
  /** The last `seq` of each conversation that this node holds. */
  held: { name: string; seq: number }[];
  /** Conversations of which this machine has files to erase. */
  erasures: { conversation: string }[];
}

/** A machine that was down for long may have many erasures to catch up on. */
const ERASURES_AT_ONCE = 100;

const jsonRows = (select: string): string =>
  `(SELECT coalesce(json_agg(x), '[]') FROM (${select}) x)`;

/** Says that this node is alive, renews its leases, and drops those that have been taken. */
export async function sendHeartbeat(
  { db, self, leases }: Context,
  link: Link,
  { channels, holds, hasRoom }: Capacity,
  notifyPeers: boolean,
): Promise<News> {
  const s = db.schema;
  const kept = leases.all();
  const sentAt = performance.now();
  const [row] = await link.query<News & { renewed: string[] }>(
    `WITH worker AS (
       INSERT INTO ${s}.workers VALUES ($1, $2, $3, $4, $5, now()) ON CONFLICT (node)
       DO UPDATE SET channels = $3, holds = $4, has_room = $5, seen_at = now()
     ), machine AS (
       INSERT INTO ${s}.machines VALUES ($2, now()) ON CONFLICT (name) DO UPDATE SET seen_at = now()
     ), held AS (
       UPDATE ${s}.jobs SET due_at = ${LEASE_EXPIRY}
       WHERE name = ANY ($6) AND lease = ANY ($7) RETURNING name, lease
     ), led AS (
       UPDATE ${s}.leads SET due_at = ${LEASE_EXPIRY} WHERE lease = ANY ($7) RETURNING lease
     )
     SELECT
       ARRAY(SELECT lease::text FROM held UNION ALL SELECT lease::text FROM led) AS renewed,
       ${jsonRows(`SELECT node, channels FROM ${s}.workers WHERE node <> $1 AND has_room AND ${ALIVE}`)} AS peers,
       ${jsonRows(`SELECT name, last_seq AS seq FROM held JOIN ${s}.conversations USING (name)`)} AS held,
       ${jsonRows(`${erasuresOf(s, "$2")} LIMIT ${ERASURES_AT_ONCE}`)} AS erasures,
       CASE WHEN $8 THEN ${s}.tell('{"kind": "changed"}') END,
       set_config('synchronous_commit', 'off', true)`,
    [
      ...[self.node, self.machine, channels, holds, hasRoom],
      ...[kept.map(({ name }) => name), kept.map(({ id }) => id), notifyPeers],
    ],
  );
  if (!row) throw new Error("The heartbeat got no answer.");
  const renewed = new Set(row.renewed);
  for (const lease of kept) {
    if (renewed.has(lease.id)) lease.confirm(sentAt);
    else lease.drop();
  }
  return row;
}

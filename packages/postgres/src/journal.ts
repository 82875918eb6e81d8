import { createHash, randomUUID } from "node:crypto";
import {
  type Checkpoint,
  channelId,
  decodeEntry,
  type Entry,
  encodeEntry,
  type Loaded,
  type NewEntry,
  parseConversationId,
  type Range,
  searchTerms,
  spokenText,
} from "@turnkeeper/core/adapter";
import type { Database } from "./database.js";
import type { Jobs } from "./jobs.js";
import { ALIVE, chooseNode, type Peer } from "./route.js";

export interface Row {
  seq: number;
  body: string;
}

const MAX_SEQ = 2 ** 31 - 1;
export const clamp = (count: number): number => Math.min(Math.max(count, 0), MAX_SEQ);
export const decodeRows = (rows: Row[]): Entry[] =>
  rows.map(({ seq, body }) => decodeEntry(seq, body));
export const channelOf = (name: string): string => channelId(parseConversationId(name));

/** A key may be longer than an index takes, or hold a NUL. */
export const digestOf = (key: string): Buffer =>
  createHash("sha256").update(JSON.stringify(key)).digest();

/** Entries as the database's functions take them. One that could not be read back is refused. */
export function packBodies(bodies: readonly string[]): string {
  return JSON.stringify(
    bodies.map((body) => {
      const entry = decodeEntry(0, body);
      return { type: entry.type, body, terms: [...new Set(searchTerms(spokenText(entry) ?? ""))] };
    }),
  );
}

export const packCheckpoint = (checkpoint?: Checkpoint): unknown[] =>
  checkpoint ? [checkpoint.seq, Buffer.from(checkpoint.state)] : [null, null];

export const idOf = ({ schema }: Database): string =>
  `(SELECT id FROM ${schema}.conversations WHERE name = $1)`;

interface Route {
  node: string | null;
  machine: string | null;
  sleeper: string | null;
  peers: Peer[] | null;
}

export type Recorder = (name: string, key: string, entry: NewEntry) => Promise<boolean>;

export function createRecorder(db: Database, jobs: Jobs): Recorder {
  const s = db.schema;
  let turn = Math.floor(Math.random() * 1024);
  return async (name: string, key: string, entry: NewEntry): Promise<boolean> => {
    const channel = channelOf(name);
    const entries = packBodies([encodeEntry(entry)]);
    // Only a hint. If it is stale, the job goes to a colder node or an old one wakes for nothing.
    const [route] = await db.query<Route>(
      `SELECT c.node, c.machine, CASE WHEN c.asleep THEN c.job END AS sleeper,
              (SELECT json_agg(w ORDER BY node) FROM (
                 SELECT node, machine, holds, has_room AS "hasRoom" FROM ${s}.workers
                 WHERE $2 = ANY (channels) AND ${ALIVE}) w) AS peers
       FROM (SELECT) one LEFT JOIN ${s}.conversations c ON c.name = $1`,
      [name, channel],
    );
    const node = route && chooseNode(route, route.peers ?? [], turn);
    if (node !== route?.node) turn += 1;
    const [row] = await db.query<{ recorded: boolean }>(
      `SELECT ${s}.record($1, $2, $3, $4, $5, $6, $7) AS recorded`,
      [
        name,
        channel,
        digestOf(key),
        // Tells a repeat of this call, after a lost answer, from a redelivered message.
        randomUUID(),
        entries,
        await jobs.plan({ channel, conversation: name, node }),
        route?.sleeper ? await jobs.drop(channel, route.sleeper) : null,
      ],
    );
    return row?.recorded === true;
  };
}

export async function readEntries(db: Database, name: string, range: Range): Promise<Entry[]> {
  const { after = 0, before = MAX_SEQ, types, limit = MAX_SEQ, newestFirst } = range;
  const values = [name, clamp(after), clamp(before), clamp(limit)];
  const select = `SELECT seq, body FROM ${db.schema}.entries
                  WHERE conversation = ${idOf(db)} AND seq > $2 AND seq < $3`;
  const first = `ORDER BY seq ${newestFirst ? "DESC" : "ASC"} LIMIT $4`;
  if (!types) return decodeRows(await db.query(`${select} ${first}`, values));
  // One index range per type, each of which stops at the limit.
  const sql = `SELECT seq, body FROM unnest($5::text[]) wanted,
               LATERAL (${select} AND type = wanted ${first}) e ${first}`;
  return decodeRows(await db.query(sql, [...values, [...new Set(types)]]));
}

export async function loadJournal(db: Database, name: string): Promise<Loaded> {
  const rows = await db.query<Row & { state: Buffer | null }>(
    `WITH saved AS (SELECT seq, state FROM ${db.schema}.checkpoints WHERE conversation = ${idOf(db)})
     SELECT seq, NULL AS body, state FROM saved
     UNION ALL
     SELECT seq, body, NULL FROM ${db.schema}.entries
     WHERE conversation = ${idOf(db)} AND seq > coalesce((SELECT seq FROM saved), 0)
     ORDER BY seq`,
    [name],
  );
  const [first] = rows;
  if (!first?.state) return { entries: decodeRows(rows) };
  const checkpoint = { seq: first.seq, state: first.state.toString() };
  return { checkpoint, entries: decodeRows(rows.slice(1)) };
}

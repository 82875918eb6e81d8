import { createHash, randomUUID } from "node:crypto";
import {
  type Checkpoint,
  decodeEntry,
  type Entry,
  encodeEntry,
  isSharedJournal,
  type KeyedEntry,
  type Loaded,
  type NewEntry,
  type Range,
  type Store,
} from "@turnkeeper/core/adapter";
import { channelOf, decodeRow, type Row, termsOf } from "@turnkeeper/scheduler";
import { ALIVE, chooseNode, type Peer } from "../cluster/route.js";
import type { Database } from "../database/database.js";

const MAX_SEQ = 2 ** 31 - 1;
const CENTURY_MS = 36_500 * 86_400_000;
export const clamp = (count: number): number => Math.min(Math.max(count, 0), MAX_SEQ);

export function decodeRows(name: string, rows: Row[]): Entry[] {
  const remedy = `Restore the database from a backup, or let that conversation start afresh with \`turnkeeper forget ${name}\`.`;
  return rows.map((row) => decodeRow(name, row, remedy));
}

/** Keys are stored as digests, since a key may be longer than an index takes, or hold a NUL. */
export const digestOf = (key: string): Buffer =>
  createHash("sha256").update(JSON.stringify(key)).digest();

/** Entries as the database's functions take them. An entry that could not be read back is refused. */
export function packEntries(
  entries: readonly { body: string; seq?: number; key?: string | undefined }[],
): string {
  return JSON.stringify(
    entries.map(({ body, seq, key }) => {
      const entry = decodeEntry(0, body);
      const digest = key === undefined ? undefined : digestOf(key).toString("hex");
      return { type: entry.type, body, terms: termsOf(entry), seq, digest };
    }),
  );
}

export const packCheckpoint = (checkpoint?: Checkpoint): unknown[] =>
  checkpoint ? [checkpoint.seq, Buffer.from(checkpoint.state)] : [null, null];

/** SQL for the id of the conversation whose name is the first parameter. */
export const idOf = ({ schema }: Database): string =>
  `(SELECT id FROM ${schema}.conversations WHERE name = $1)`;

interface Route {
  node: string | null;
  machine: string | null;
  peers: Peer[] | null;
}

/** A wake time as a delay, so that it does not matter whether the server's clock agrees with ours. */
export const delayUntil = (wakeAt: number | undefined): string | null =>
  wakeAt === undefined
    ? null
    : `${Math.min(Math.max(Math.ceil(wakeAt - Date.now()), 0), CENTURY_MS)} milliseconds`;

export function createRecorder(db: Database): Store["record"] {
  const s = db.schema;
  let turn = Math.floor(Math.random() * 1024);
  return async (
    name: string,
    key: string,
    entry: NewEntry,
    signal?: AbortSignal,
  ): Promise<boolean> => {
    const channel = channelOf(name);
    const entries = packEntries([{ body: encodeEntry(entry), key }]);
    // The route is only a hint. If it is stale, the job goes to a node that has to catch its session up.
    const [route] = await db.query<Route>(
      `SELECT c.node, c.machine,
              (SELECT json_agg(w ORDER BY node) FROM (
                 SELECT node, machine, holds, has_room AS "hasRoom" FROM ${s}.workers
                 WHERE $2 = ANY (channels) AND ${ALIVE}) w) AS peers
       FROM (SELECT) one LEFT JOIN ${s}.conversations c ON c.name = $1`,
      [name, channel],
      signal,
    );
    const node = route && chooseNode(route, route.peers ?? [], turn);
    if (node !== route?.node) turn += 1;
    const [row] = await db.query<{ recorded: boolean }>(
      `SELECT ${s}.record($1, $2, $3, $4, $5, $6, $7) AS recorded`,
      [
        name,
        channel,
        digestOf(key),
        // This receipt tells a repeat of this call, after a lost answer, from a redelivered message.
        randomUUID(),
        entries,
        node,
        !isSharedJournal(name),
      ],
      signal,
    );
    return row?.recorded === true;
  };
}

export async function recordEntries(
  db: Database,
  name: string,
  records: readonly KeyedEntry[],
  signal?: AbortSignal,
): Promise<number> {
  const entries = packEntries(records.map(({ key, entry }) => ({ body: encodeEntry(entry), key })));
  const [row] = await db.query<{ added: number }>(
    `SELECT ${db.schema}.record_all($1, $2, $3, $4) AS added`,
    [name, channelOf(name), randomUUID(), entries],
    signal,
  );
  return row?.added ?? 0;
}

/** Each reference is one index range and each entry one look-up, so the planner has no choice. */
const referringEntries = (db: Database): string => `
  SELECT seq, body FROM (
    SELECT DISTINCT seq FROM unnest($6::text[]) reference, LATERAL (
      SELECT seq FROM ${db.schema}.words
      WHERE conversation = ${idOf(db)} AND term = reference AND seq > $2 AND seq < $3 OFFSET 0
    ) w
  ) found, LATERAL (
    SELECT type, body FROM ${db.schema}.entries e
    WHERE conversation = ${idOf(db)} AND e.seq = found.seq LIMIT 1
  ) e WHERE $5::text[] IS NULL OR type = ANY ($5)`;

export async function readEntries(
  db: Database,
  name: string,
  range: Range,
  signal?: AbortSignal,
): Promise<Entry[]> {
  const { after = 0, before = MAX_SEQ, types, references, limit = MAX_SEQ, newestFirst } = range;
  const values = [name, clamp(after), clamp(before), clamp(limit)];
  // The index `entries_by_type` is on this cast, and is used only if the query has the cast too.
  const seq = types ? "seq::bigint" : "seq";
  const select = `SELECT seq, body FROM ${db.schema}.entries
                  WHERE conversation = ${idOf(db)} AND ${seq} > $2 AND ${seq} < $3`;
  const first = `ORDER BY ${seq} ${newestFirst ? "DESC" : "ASC"} LIMIT $4`;
  if (references) {
    const sql = `${referringEntries(db)} ${first}`;
    return decodeRows(name, await db.query(sql, [...values, types ?? null, references], signal));
  }
  if (!types) return decodeRows(name, await db.query(`${select} ${first}`, values, signal));
  // Each type is one index range, which stops at the limit.
  const sql = `SELECT seq, body FROM unnest($5::text[]) wanted,
               LATERAL (${select} AND type = wanted ${first}) e ${first}`;
  return decodeRows(name, await db.query(sql, [...values, [...new Set(types)]], signal));
}

export async function loadJournal(
  db: Database,
  name: string,
  signal?: AbortSignal,
  limit?: number,
): Promise<Loaded> {
  const rows = await db.query<Row & { state: Buffer | null }>(
    `WITH saved AS (SELECT seq, state FROM ${db.schema}.checkpoints WHERE conversation = ${idOf(db)})
     SELECT seq, NULL AS body, state FROM saved
     UNION ALL
     (SELECT seq, body, NULL FROM ${db.schema}.entries
      WHERE conversation = ${idOf(db)} AND seq > coalesce((SELECT seq FROM saved), 0)
      ORDER BY seq LIMIT $2)
     ORDER BY seq`,
    [name, limit ?? null],
    signal,
  );
  const [first] = rows;
  if (!first?.state) return { entries: decodeRows(name, rows) };
  const checkpoint = { seq: first.seq, state: first.state.toString() };
  return { checkpoint, entries: decodeRows(name, rows.slice(1)) };
}

import {
  type Checkpoint,
  channelId,
  decodeEntry,
  type Entry,
  encodeEntry,
  isBook,
  type Loaded,
  type NewEntry,
  parseConversationId,
  type Range,
} from "@turnkeeper/core/adapter";
import { decodeRow } from "../damage.js";
import type { Database } from "../database/driver.js";

export interface Conversation {
  id: number;
  name: string;
  channel: string;
  lastSeq: number;
  /** The `seq` of its latest `forgotten` entry, or 0. A hold stands while this is unchanged. */
  forgottenSeq: number;
  /** Up to here the journal is in `types` and `words`. */
  indexedSeq: number;
  dueAt: number | null;
  housekeeping: 0 | 1;
}

const MAX_SEQ = 0xffffffff;
export const SEQ = `& ${MAX_SEQ}`;
/** The id of an entry, from two parameters: its conversation's id and its `seq`. */
export const ENTRY_ID = "((? << 32) | ?)";
const INSERT_ENTRY = `INSERT INTO entries VALUES (${ENTRY_ID}, ?, ?, ?)`;

export const clampSeq = (seq: number): number => Math.min(Math.max(seq, 0), MAX_SEQ);

/** A turn asks this many times, and the driver takes longer over a column than SQLite over the row. */
export function findConversation(db: Database, name: string): Conversation | undefined {
  const row = db.get<{ json: string }>(
    `SELECT json_array(id, channel, last_seq, forgotten_seq, indexed_seq, due_at, housekeeping) AS json
     FROM conversations WHERE name = ?`,
    name,
  );
  if (!row) return undefined;
  const [id, channel, lastSeq, forgottenSeq, indexedSeq, dueAt, housekeeping] = JSON.parse(
    row.json,
  );
  return { id, name, channel, lastSeq, forgottenSeq, indexedSeq, dueAt, housekeeping };
}

function createConversation(db: Database, name: string): Conversation {
  const channel = channelId(parseConversationId(name));
  db.run("INSERT INTO conversations (name, channel) VALUES (?, ?)", name, channel);
  return findConversation(db, name) as Conversation;
}

/**
 * Returns the entries as a read would, or nothing if the journal no longer ends at `lastSeq`.
 * An entry that cannot be read would block its journal, so it throws.
 */
export function appendEntries(
  db: Database,
  { id, lastSeq }: Pick<Conversation, "id" | "lastSeq">,
  entries: readonly NewEntry[],
  key: string | null = null,
): Entry[] | undefined {
  const extend = "UPDATE conversations SET last_seq = ? WHERE id = ? AND last_seq = ?";
  if (!db.run(extend, lastSeq + entries.length, id, lastSeq)) return undefined;
  return entries.map((entry, index) => {
    const [seq, body] = [lastSeq + index + 1, encodeEntry(entry)];
    db.run(INSERT_ENTRY, id, seq, entry.type, body, key);
    return decodeEntry(seq, body);
  });
}

/** Returns the entry's `seq`, or nothing if the conversation has had its key. */
export function recordEntry(
  db: Database,
  name: string,
  key: string,
  entry: NewEntry,
): number | undefined {
  const conversation = findConversation(db, name) ?? createConversation(db, name);
  const { id } = conversation;
  const stored = JSON.stringify(key);
  if (!db.run("INSERT OR IGNORE INTO keys VALUES (?, ?)", id, stored)) return undefined;
  appendEntries(db, conversation, [entry], stored);
  const isDue = conversation.dueAt === 0 && !conversation.housekeeping;
  if (!isDue && !isBook(name)) setDue(db, id, conversation.lastSeq + 1, 0);
  return conversation.lastSeq + 1;
}

/** Returns false, and changes nothing, if the journal no longer ends at `lastSeq`. */
export function setDue(
  db: Database,
  id: number,
  lastSeq: number,
  dueAt: number | null,
  housekeeping = false,
): boolean {
  const sql = "UPDATE conversations SET due_at = ?, housekeeping = ? WHERE id = ? AND last_seq = ?";
  return db.run(sql, dueAt, Number(housekeeping), id, lastSeq) > 0;
}

export function saveCheckpoint(db: Database, id: number, { seq, state }: Checkpoint): void {
  db.run(
    `INSERT OR REPLACE INTO checkpoints SELECT id, ?, ? FROM conversations
     WHERE id = ? AND rewritten_seq < max(?, 1)`,
    ...[seq, state, id, seq],
  );
}

export function readEntries(db: Database, conversation: Conversation, range: Range): Entry[] {
  const { id, name, lastSeq, forgottenSeq, indexedSeq } = conversation;
  const { types, newestFirst } = range;
  const after = Math.max(clampSeq(range.after ?? 0), forgottenSeq - 1);
  const before = Math.min(clampSeq(range.before ?? MAX_SEQ), lastSeq + 1);
  // The limit also keeps a read from stepping onto the next journal's page, which may be damaged.
  const limit = Math.min(range.limit ?? MAX_SEQ, before - after - 1);
  if (limit <= 0 || types?.length === 0) return [];
  const direction = newestFirst ? "DESC" : "ASC";
  const select = `SELECT id ${SEQ} AS seq, body FROM entries`;
  const within = `id > ${ENTRY_ID} AND id < ${ENTRY_ID}`;
  const read = (sql: string, ...values: (string | number)[]): Entry[] =>
    db.all<{ seq: number; body: string }>(sql, ...values).map((row) => decodeRow(name, row));
  const order = `ORDER BY id ${direction}`;
  if (!types)
    return read(`${select} WHERE ${within} ${order} LIMIT +?`, id, after, id, before, limit);

  const distinct = [...new Set(types)];
  // A merge of one index range per type, which stops at the limit however rare the types are.
  const merged = distinct
    .map(() => "SELECT seq FROM types WHERE conversation = ? AND type = ? AND seq > ? AND seq < ?")
    .join(" UNION ALL ");
  const indexed = (most: number): Entry[] =>
    after >= indexedSeq
      ? []
      : read(
          `${select} WHERE id IN (SELECT (? << 32) | seq FROM (${merged} ORDER BY seq ${direction} LIMIT +?)) ${order}`,
          ...[id, ...distinct.flatMap((type) => [id, type, after, before]), most],
        );
  const recent = (most: number): Entry[] =>
    read(
      `${select} WHERE ${within} AND type IN (${distinct.map(() => "?")}) ${order} LIMIT +?`,
      ...[id, Math.max(after, indexedSeq), id, before, ...distinct, most],
    );
  const [first, second] = newestFirst ? [recent, indexed] : [indexed, recent];
  const entries = first(limit);
  return entries.length < limit ? entries.concat(second(limit - entries.length)) : entries;
}

export function loadJournal(db: Database, conversation: Conversation, limit?: number): Loaded {
  const sql = "SELECT seq, state FROM checkpoints WHERE conversation = ?";
  const row = db.get<Checkpoint>(sql, conversation.id);
  const entries = readEntries(db, conversation, { after: row?.seq, limit });
  return row ? { checkpoint: { seq: row.seq, state: row.state }, entries } : { entries };
}

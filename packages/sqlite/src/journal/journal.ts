import {
  type Checkpoint,
  decodeEntry,
  type Entry,
  encodeEntry,
  entryReferences,
  isSharedJournal,
  type KeyedEntry,
  type Loaded,
  type NewEntry,
  type Range,
} from "@turnkeeper/core/adapter";
import { channelOf, decodeRow, type Row } from "@turnkeeper/scheduler";
import { DAMAGE_REMEDY } from "../database/damage.js";
import type { Database } from "../database/driver.js";

export interface Conversation {
  id: number;
  name: string;
  lastSeq: number;
  /** The `seq` of its latest `forgotten` entry, or 0. A hold stands while this is unchanged. */
  forgottenSeq: number;
  /** Up to here the journal is in `types` and `words`. */
  indexedSeq: number;
  dueAt: number | null;
  housekeeping: 0 | 1;
}

const MAX_SEQ = 0xffffffff;
/** Follows an entry's id in SQL, to take the `seq` out of that id. */
export const SEQ = `& ${MAX_SEQ}`;
/** The id of an entry, from two parameters: its conversation's id and its `seq`. */
export const ENTRY_ID = "((? << 32) | ?)";
const INSERT_ENTRY = `INSERT INTO entries VALUES (${ENTRY_ID}, ?, ?, ?)`;

export const clampSeq = (seq: number): number => Math.min(Math.max(seq, 0), MAX_SEQ);

export const findConversation = (db: Database, name: string): Conversation | undefined =>
  db.get<Conversation>(
    `SELECT id, name, last_seq AS lastSeq, forgotten_seq AS forgottenSeq, indexed_seq AS indexedSeq,
            due_at AS dueAt, housekeeping
     FROM conversations WHERE name = ?`,
    name,
  );

function createConversation(db: Database, name: string): Conversation {
  db.run("INSERT INTO conversations (name, channel) VALUES (?, ?)", name, channelOf(name));
  return findConversation(db, name) as Conversation;
}

/** Returns the entries as a read would. It throws for an entry that could not be read back. */
export function appendEntries(
  db: Database,
  { id, lastSeq }: Pick<Conversation, "id" | "lastSeq">,
  entries: readonly NewEntry[],
  key: string | null = null,
): Entry[] {
  db.run("UPDATE conversations SET last_seq = ? WHERE id = ?", lastSeq + entries.length, id);
  return entries.map((entry, index) => {
    const [seq, body] = [lastSeq + index + 1, encodeEntry(entry)];
    db.run(INSERT_ENTRY, id, seq, entry.type, body, key);
    return decodeEntry(seq, body);
  });
}

/** Appends the entries whose keys the conversation has not had, and tells where its journal ends. */
export function recordEntries(
  db: Database,
  name: string,
  records: readonly KeyedEntry[],
): { added: number; lastSeq: number } {
  const conversation = findConversation(db, name) ?? createConversation(db, name);
  const { id } = conversation;
  let { lastSeq } = conversation;
  for (const { key, entry } of records) {
    const stored = JSON.stringify(key);
    if (db.run("INSERT OR IGNORE INTO keys VALUES (?, ?)", id, stored))
      appendEntries(db, { id, lastSeq: lastSeq++ }, [entry], stored);
  }
  const added = lastSeq - conversation.lastSeq;
  if (added > 0 && !isSharedJournal(name)) setDue(db, id, 0);
  return { added, lastSeq };
}

export function setDue(db: Database, id: number, dueAt: number | null, housekeeping = false): void {
  const sql = "UPDATE conversations SET due_at = ?, housekeeping = ? WHERE id = ?";
  db.run(sql, dueAt, Number(housekeeping), id);
}

/** A checkpoint from before a rewrite is ignored, since it may hold the erased text. */
export function saveCheckpoint(db: Database, id: number, { seq, state }: Checkpoint): void {
  db.run(
    `INSERT OR REPLACE INTO checkpoints SELECT id, ?, ? FROM conversations
     WHERE id = ? AND rewritten_seq < max(?, 1)`,
    ...[seq, state, id, seq],
  );
}

/** The entries that have one of `references`. Those that are not indexed yet are all looked at. */
function readReferring(
  db: Database,
  conversation: Conversation,
  { references = [], types, after = 0, before = MAX_SEQ, limit, newestFirst }: Range,
): Entry[] {
  const { id, indexedSeq } = conversation;
  const indexed = db.all<{ seq: number }>(
    `SELECT DISTINCT seq FROM words
     WHERE conversation = ? AND word IN (SELECT value FROM json_each(?)) AND seq > ? AND seq < ?`,
    ...[id, JSON.stringify(references), clampSeq(after), clampSeq(before)],
  );
  const wanted = new Set(references);
  const entries = readEntries(db, conversation, {
    after: Math.max(after, indexedSeq),
    before,
    types,
  })
    .filter((entry) => entryReferences(entry).some((reference) => wanted.has(reference)))
    .concat(indexed.flatMap(({ seq }) => readEntry(db, conversation, seq) ?? []))
    .filter(({ type }) => !types || types.includes(type));
  return entries.sort((a, b) => (newestFirst ? b.seq - a.seq : a.seq - b.seq)).slice(0, limit);
}

export function readEntries(db: Database, conversation: Conversation, range: Range): Entry[] {
  if (range.references) return readReferring(db, conversation, range);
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
    db.all<Row>(sql, ...values).map((row) => decodeRow(name, row, DAMAGE_REMEDY));
  // With a bare `LIMIT ?`, SQLite would prepare the statement again at each call.
  const order = `ORDER BY id ${direction}`;
  if (!types)
    return read(`${select} WHERE ${within} ${order} LIMIT +?`, id, after, id, before, limit);

  const distinct = [...new Set(types)];
  // This merges one index range for each type, and so stops at the limit however rare the types are.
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

export const readEntry = (
  db: Database,
  conversation: Conversation,
  seq: number,
): Entry | undefined => readEntries(db, conversation, { after: seq - 1, before: seq + 1 })[0];

export function loadJournal(db: Database, conversation: Conversation, limit?: number): Loaded {
  const sql = "SELECT seq, state FROM checkpoints WHERE conversation = ?";
  const row = db.get<Checkpoint>(sql, conversation.id);
  const entries = readEntries(db, conversation, { after: row?.seq, limit });
  return row ? { checkpoint: { seq: row.seq, state: row.state }, entries } : { entries };
}

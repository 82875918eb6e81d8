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
} from "@turnkeeper/core/adapter";
import type { Database } from "./driver.js";

export interface Conversation {
  id: number;
  name: string;
  channel: string;
  lastSeq: number;
  /** The `seq` of its latest `forgotten` entry, or 0. A hold stands while this is unchanged. */
  forgottenSeq: number;
  dueAt: number | null;
}

const MAX_SEQ = 0xffffffff;
export const SEQ = `& ${MAX_SEQ}`;
/** The id of an entry, from two parameters: its conversation's id and its `seq`. */
export const ENTRY_ID = "((? << 32) | ?)";

export const clampSeq = (seq: number): number => Math.min(Math.max(seq, 0), MAX_SEQ);

export function findConversation(db: Database, name: string): Conversation | undefined {
  return db.get<Conversation>(
    `SELECT id, name, channel, last_seq AS lastSeq, forgotten_seq AS forgottenSeq, due_at AS dueAt
     FROM conversations WHERE name = ?`,
    name,
  );
}

function createConversation(db: Database, name: string): Conversation {
  const channel = channelId(parseConversationId(name));
  db.run("INSERT INTO conversations (name, channel) VALUES (?, ?)", name, channel);
  return findConversation(db, name) as Conversation;
}

/** Returns the entries as a read would. One that cannot be read would block its journal, so it throws. */
export function appendEntries(
  db: Database,
  { id, lastSeq }: Conversation,
  entries: readonly NewEntry[],
): Entry[] {
  if (entries.length === 0) return [];
  db.run("UPDATE conversations SET last_seq = ? WHERE id = ?", lastSeq + entries.length, id);
  return entries.map((entry, index) => {
    const [seq, body] = [lastSeq + index + 1, encodeEntry(entry)];
    db.run(`INSERT INTO entries VALUES (${ENTRY_ID}, ?, ?)`, id, seq, entry.type, body);
    return decodeEntry(seq, body);
  });
}

export function recordEntry(db: Database, name: string, key: string, entry: NewEntry): boolean {
  const conversation = findConversation(db, name) ?? createConversation(db, name);
  const { id } = conversation;
  if (!db.run("INSERT OR IGNORE INTO keys VALUES (?, ?)", id, JSON.stringify(key))) return false;
  appendEntries(db, conversation, [entry]);
  if (conversation.dueAt !== 0) setDue(db, id, 0);
  return true;
}

export function setDue(db: Database, id: number, dueAt: number | null): void {
  db.run("UPDATE conversations SET due_at = ? WHERE id = ?", dueAt, id);
}

export function saveCheckpoint(db: Database, id: number, { seq, state }: Checkpoint): void {
  db.run("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)", id, seq, state);
}

export function readEntries(db: Database, id: number, range: Range): Entry[] {
  const { after = 0, before = MAX_SEQ, types, limit, newestFirst } = range;
  const bounds = [id, clampSeq(after), id, clampSeq(before)];
  const within = `id > ${ENTRY_ID} AND id < ${ENTRY_ID}`;
  const order = `ORDER BY id ${newestFirst ? "DESC" : "ASC"}`;
  const most = limit === undefined || limit > MAX_SEQ ? -1 : Math.max(limit, 0);
  const select = `SELECT id ${SEQ} AS seq, body FROM entries`;
  let sql = `${select} WHERE ${within} ${order} LIMIT +?`;
  let values: (string | number)[] = bounds;
  if (types) {
    if (types.length === 0) return [];
    // A merge of one index range per type, which stops at the limit however rare the types are.
    const distinct = [...new Set(types)];
    const ofType = `SELECT id FROM entries INDEXED BY entries_type
                    WHERE id >> 32 = ? AND type = ? AND ${within}`;
    const merged = distinct.map(() => ofType).join(" UNION ALL ");
    sql = `${select} WHERE id IN (${merged} ${order} LIMIT +?) ${order}`;
    values = distinct.flatMap((type) => [id, type, ...bounds]);
  }
  return db
    .all<{ seq: number; body: string }>(sql, ...values, most)
    .map(({ seq, body }) => decodeEntry(seq, body));
}

export function loadJournal(db: Database, id: number): Loaded {
  const row = db.get<Checkpoint>("SELECT seq, state FROM checkpoints WHERE conversation = ?", id);
  const entries = readEntries(db, id, { after: row?.seq });
  return row ? { checkpoint: { seq: row.seq, state: row.state }, entries } : { entries };
}

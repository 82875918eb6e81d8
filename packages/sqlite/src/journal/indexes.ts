import { type Entry, entryWords, SPOKEN_TYPES } from "@turnkeeper/core/adapter";
import { unlessDamaged } from "../damage.js";
import type { Database } from "../database/driver.js";
import { type Conversation, ENTRY_ID, findConversation, readEntries, SEQ } from "./journal.js";

// `types` and `words` follow a journal in batches, and readers scan the entries past them. Kept up
// entry by entry, they would cost each turn a page for each of its types and words.

/** About 30 turns. */
export const BATCH_ENTRIES = 256;

/** The spoken entries that are not indexed yet. */
export const recentEntries = (db: Database, conversation: Conversation, before?: number): Entry[] =>
  readEntries(db, conversation, { after: conversation.indexedSeq, before, types: SPOKEN_TYPES });

/** A row of `words`, within a conversation. */
export type WordRow = [word: string, seq: number];

export const wordRows = (entry: Entry): WordRow[] =>
  entryWords(entry).map((word) => [word, entry.seq]);

const EACH_ROW = "SELECT ?, value ->> 0, value ->> 1 FROM json_each(?)";

export function addWords(db: Database, id: number, rows: readonly WordRow[]): void {
  // In the index's order, so that each page is visited once.
  db.run(`INSERT OR IGNORE INTO words ${EACH_ROW} ORDER BY 2, 3`, id, JSON.stringify(rows));
}

export function removeWords(db: Database, id: number, rows: readonly WordRow[]): void {
  const sql = "DELETE FROM words WHERE conversation = ? AND word = ? AND seq = ?";
  for (const row of rows) db.run(sql, id, ...row);
}

function indexUpTo(db: Database, conversation: Conversation, lastSeq: number): void {
  const { id, indexedSeq } = conversation;
  addWords(db, id, recentEntries(db, conversation, lastSeq + 1).flatMap(wordRows));
  db.run(
    `INSERT INTO types SELECT id >> 32, type, id ${SEQ} FROM entries
     WHERE id > ${ENTRY_ID} AND id <= ${ENTRY_ID}`,
    ...[id, indexedSeq, id, lastSeq],
  );
  db.run("UPDATE conversations SET indexed_seq = ? WHERE id = ?", lastSeq, id);
}

/** A few batches at a time, since after an upgrade it has a whole journal to do. */
export function indexJournal(db: Database, conversation: Conversation): void {
  const { lastSeq } = conversation;
  const step = 8 * BATCH_ENTRIES;
  for (let { indexedSeq } = conversation; indexedSeq < lastSeq; indexedSeq += step) {
    indexUpTo(db, { ...conversation, indexedSeq }, Math.min(indexedSeq + step, lastSeq));
  }
}

export const indexNamed = (db: Database, name: string): void =>
  indexJournal(db, findConversation(db, name) as Conversation);

/** Indexes every journal that is more than a batch behind. A damaged one stays behind. */
export function indexAll(db: Database): void {
  const sql = "SELECT name FROM conversations WHERE last_seq - indexed_seq >= ?";
  for (const { name } of db.all<{ name: string }>(sql, BATCH_ENTRIES)) {
    unlessDamaged(() => db.transaction("IMMEDIATE", () => indexNamed(db, name)));
  }
}

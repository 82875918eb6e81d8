import { type Entry, indexWords, SPOKEN_TYPES, spokenText } from "@turnkeeper/core/adapter";
import { unlessDamaged } from "./damage.js";
import type { Database } from "./driver.js";
import { type Conversation, ENTRY_ID, findConversation, readEntries, SEQ } from "./journal.js";

// `types` and `words` follow a journal in batches, and readers scan the entries past them. Kept up
// entry by entry, they would cost each turn a page for each of its types and words.

/** About 30 turns. */
export const BATCH_ENTRIES = 256;

export const wordsOf = (entry: Entry): string[] => indexWords(spokenText(entry) ?? "");

/** The spoken entries that are not indexed yet. */
export const recentEntries = (db: Database, conversation: Conversation, before?: number): Entry[] =>
  readEntries(db, conversation, { after: conversation.indexedSeq, before, types: SPOKEN_TYPES });

/** The rows of `words` for the entries that its parameter has, from `packWords`. */
const WORD_ROWS =
  "SELECT w.value AS word, e.key + 0 AS seq FROM json_each(?) e, json_each(e.value) w";
const packWords = (entries: readonly Entry[]): string =>
  JSON.stringify(Object.fromEntries(entries.map((entry) => [entry.seq, wordsOf(entry)])));

export function addWords(db: Database, id: number, entries: readonly Entry[]): void {
  // In the index's order, so that each page is visited once.
  const sql = `INSERT OR IGNORE INTO words SELECT ?, word, seq FROM (${WORD_ROWS}) ORDER BY word, seq`;
  db.run(sql, id, packWords(entries));
}

export function removeWords(db: Database, id: number, entries: readonly Entry[]): void {
  const sql = `DELETE FROM words WHERE (conversation, word, seq) IN (SELECT ?, word, seq FROM (${WORD_ROWS}))`;
  db.run(sql, id, packWords(entries));
}

function indexUpTo(db: Database, conversation: Conversation, lastSeq: number): void {
  const { id, indexedSeq } = conversation;
  addWords(db, id, recentEntries(db, conversation, lastSeq + 1));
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

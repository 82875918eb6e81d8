import { type Entry, entryWords, SPOKEN_TYPES } from "@turnkeeper/core/adapter";
import type { Faults } from "@turnkeeper/scheduler";
import { unlessDamaged } from "../database/damage.js";
import type { Database } from "../database/driver.js";
import type { Writer } from "../database/writer.js";
import { type Conversation, ENTRY_ID, findConversation, readEntries, SEQ } from "./journal.js";

// The indexes `types` and `words` are filled in batches, and readers scan the entries past them.
// Filling them entry by entry would make each turn write a page for each of its types and words.

/** A batch is about 30 turns. */
export const BATCH_ENTRIES = 256;

/** The spoken entries that are not indexed yet. */
export const recentEntries = (db: Database, conversation: Conversation, before?: number): Entry[] =>
  readEntries(db, conversation, { after: conversation.indexedSeq, before, types: SPOKEN_TYPES });

function addWords(db: Database, id: number, entries: readonly Entry[]): void {
  const rows = entries.flatMap((entry) => entryWords(entry).map((word) => [word, entry.seq]));
  // The rows are sorted as the index is, so that each page is visited once.
  db.run(
    "INSERT OR IGNORE INTO words SELECT ?, value ->> 0, value ->> 1 FROM json_each(?) ORDER BY 2, 3",
    ...[id, JSON.stringify(rows)],
  );
}

export function addToIndexes(db: Database, id: number, entry: Entry): void {
  db.run("INSERT INTO types VALUES (?, ?, ?)", id, entry.type, entry.seq);
  addWords(db, id, [entry]);
}

export function removeFromIndexes(db: Database, id: number, { type, seq }: Entry): void {
  db.run("DELETE FROM types WHERE conversation = ? AND type = ? AND seq = ?", id, type, seq);
  db.run("DELETE FROM words INDEXED BY words_seq WHERE conversation = ? AND seq = ?", id, seq);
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

/** Reads a few batches at a time, since after an upgrade a whole journal has to be indexed. */
export function indexJournal(db: Database, conversation: Conversation): void {
  const { lastSeq } = conversation;
  const step = 8 * BATCH_ENTRIES;
  for (let { indexedSeq } = conversation; indexedSeq < lastSeq; indexedSeq += step) {
    indexUpTo(db, { ...conversation, indexedSeq }, Math.min(indexedSeq + step, lastSeq));
  }
}

const indexNamed = (db: Database, name: string): void =>
  indexJournal(db, findConversation(db, name) as Conversation);

/** Has a journal indexed soon. Nobody waits for that, since readers scan what is not indexed yet. */
export type Indexer = (name: string) => void;

export function createIndexer(db: Database, writer: Writer, faults: Faults): Indexer {
  // One journal goes into each commit, since many at once would block the event loop.
  let last = Promise.resolve();
  return (name: string): void => {
    last = last
      .then(() => writer.write(() => indexNamed(db, name)))
      // After a passing fault, the next batch makes up for this one.
      .catch((error) => faults.noteDamage(name, error));
  };
}

/** Indexes every journal that is more than a batch behind. A damaged journal stays behind. */
export function indexAll(db: Database): void {
  const sql = "SELECT name FROM conversations WHERE last_seq - indexed_seq >= ?";
  for (const { name } of db.all<{ name: string }>(sql, BATCH_ENTRIES)) {
    unlessDamaged(() => db.transaction("IMMEDIATE", () => indexNamed(db, name)));
  }
}

import { type Entry, SPOKEN_TYPES } from "@turnkeeper/core/adapter";
import { type Faults, termsOf } from "@turnkeeper/scheduler";
import { unlessDamaged } from "../database/damage.js";
import type { Database } from "../database/driver.js";
import type { Writer } from "../database/writer.js";
import { type Conversation, ENTRY_ID, findConversation, readEntries, SEQ } from "./journal.js";

// The indexes `types` and `words` are filled in batches, and readers scan the entries past them.
// Filling them entry by entry would make each turn write a page for each of its types and words.

/** A batch is about 30 turns. */
export const BATCH_ENTRIES = 256;

/** The spoken entries that are not indexed yet. */
export const recentEntries = (db: Database, conversation: Conversation): Entry[] =>
  readEntries(db, conversation, { after: conversation.indexedSeq, types: SPOKEN_TYPES });

function addWords(db: Database, id: number, entries: readonly Entry[]): void {
  const seqsByWord = new Map<string, number[]>();
  for (const entry of entries) {
    const words = termsOf(entry);
    if (words.length === 0) continue;
    db.run(`INSERT INTO entry_words VALUES (${ENTRY_ID}, ?)`, id, entry.seq, JSON.stringify(words));
    for (const word of words) {
      const seqs = seqsByWord.get(word);
      if (seqs) seqs.push(entry.seq);
      else seqsByWord.set(word, [entry.seq]);
    }
  }
  // The rows are sorted as the index is, so that each page is visited once.
  const sorted = [...seqsByWord.keys()].sort().map((word) => [word, seqsByWord.get(word)]);
  db.run(
    `INSERT OR IGNORE INTO words
     SELECT ?, word.key, seq.value FROM json_each(?) word, json_each(word.value) seq`,
    ...[id, JSON.stringify(Object.fromEntries(sorted))],
  );
}

export function addToIndexes(db: Database, id: number, entry: Entry): void {
  db.run("INSERT INTO types VALUES (?, ?, ?)", id, entry.type, entry.seq);
  addWords(db, id, [entry]);
}

export function removeFromIndexes(db: Database, id: number, { type, seq }: Entry): void {
  db.run("DELETE FROM types WHERE conversation = ? AND type = ? AND seq = ?", id, type, seq);
  db.run(
    `DELETE FROM words WHERE conversation = ? AND seq = ? AND word IN (
       SELECT value FROM entry_words e, json_each(e.words) WHERE e.id = ${ENTRY_ID})`,
    ...[id, seq, id, seq],
  );
  db.run(`DELETE FROM entry_words WHERE id = ${ENTRY_ID}`, id, seq);
}

function indexUpTo(db: Database, conversation: Conversation, lastSeq: number): void {
  const { id, indexedSeq } = conversation;
  addWords(db, id, readEntries(db, conversation, { after: indexedSeq, before: lastSeq + 1 }));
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
  const step = 20 * BATCH_ENTRIES;
  for (let { indexedSeq } = conversation; indexedSeq < lastSeq; indexedSeq += step) {
    indexUpTo(db, { ...conversation, indexedSeq }, Math.min(indexedSeq + step, lastSeq));
  }
}

export const indexNamed = (db: Database, name: string): void =>
  indexJournal(db, findConversation(db, name) as Conversation);

/** Has a journal indexed soon. Nobody waits for that, since readers scan what is not indexed yet. */
export type Indexer = (name: string) => void;

export function createIndexer(db: Database, writer: Writer, faults: Faults): Indexer {
  // One journal goes into each commit, since many at once would block the event loop.
  let last = Promise.resolve();
  // A busy journal asks again at each release. Queued each time, the requests would pile up.
  const queued = new Set<string>();
  return (name: string): void => {
    if (queued.has(name)) return;
    queued.add(name);
    last = last
      .then(() => {
        queued.delete(name);
        return writer.write(() => indexNamed(db, name));
      })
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

import { SPOKEN_TYPES, searchTerms, spokenText } from "@turnkeeper/core/adapter";
import type { Database } from "./driver.js";
import { type Conversation, ENTRY_ID, readEntries, SEQ } from "./journal.js";

// `types` and `words` follow a journal in batches, and readers scan the entries past them. Kept up
// entry by entry, they would cost each turn a page for each type, and an FTS5 segment to merge.

/** About 30 turns. */
export const BATCH_ENTRIES = 256;

/** Puts the spoken entries that `source` has not indexed yet into the `words` of `target`. */
export function addRecentWords(
  source: Database,
  target: Database,
  conversation: Conversation,
): void {
  const range = { after: conversation.indexedSeq, types: SPOKEN_TYPES };
  const rows = readEntries(source, conversation, range).map((entry) => [
    entry.seq,
    [...new Set(searchTerms(spokenText(entry) ?? ""))].join(" "),
  ]);
  target.run(
    "INSERT INTO words (rowid, terms) SELECT (? << 32) | (value ->> 0), value ->> 1 FROM json_each(?)",
    conversation.id,
    JSON.stringify(rows),
  );
}

export function indexJournal(db: Database, conversation: Conversation): void {
  const { id, indexedSeq, lastSeq } = conversation;
  addRecentWords(db, db, conversation);
  db.run(
    `INSERT INTO types SELECT id >> 32, type, id ${SEQ} FROM entries
     WHERE id > ${ENTRY_ID} AND id <= ${ENTRY_ID}`,
    ...[id, indexedSeq, id, lastSeq],
  );
  db.run("UPDATE conversations SET indexed_seq = ? WHERE id = ?", lastSeq, id);
}

import { SPOKEN_TYPES, searchTerms, spokenText } from "@turnkeeper/core/adapter";
import type { Database } from "./driver.js";
import { type Conversation, ENTRY_ID, readEntries, SEQ } from "./journal.js";

// The index follows the journal in batches, and is brought up to date before a search. FTS5 writes
// a segment for each statement, and one per message keeps it merging.

/** About 30 turns. */
const BATCH_ENTRIES = 256;

function indexedUpTo(db: Database, { id, lastSeq }: Conversation): number {
  const newest = db.get<{ seq: number }>(
    `SELECT rowid ${SEQ} AS seq FROM words WHERE rowid BETWEEN ${ENTRY_ID} AND ${ENTRY_ID}
     ORDER BY rowid DESC LIMIT 1`,
    ...[id, 0, id, lastSeq],
  );
  return newest?.seq ?? 0;
}

/** Indexes what is new in a journal. With `inBatches`, only once there is enough of it. */
export function indexWords(db: Database, conversation: Conversation, inBatches = false): void {
  const after = indexedUpTo(db, conversation);
  if (inBatches && conversation.lastSeq - after < BATCH_ENTRIES) return;
  const rows = readEntries(db, conversation.id, { after, types: SPOKEN_TYPES }).map((entry) => [
    entry.seq,
    [...new Set(searchTerms(spokenText(entry) ?? ""))].join(" "),
  ]);
  db.run(
    "INSERT INTO words (rowid, terms) SELECT (? << 32) | (value ->> 0), value ->> 1 FROM json_each(?)",
    conversation.id,
    JSON.stringify(rows),
  );
}

import { indexWords, SPOKEN_TYPES, spokenText } from "@turnkeeper/core/adapter";
import { unlessDamaged } from "./damage.js";
import type { Database } from "./driver.js";
import { type Conversation, ENTRY_ID, findConversation, readEntries, SEQ } from "./journal.js";

// `types` and `words` follow a journal in batches, and readers scan the entries past them. Kept up
// entry by entry, they would cost each turn a page for each type, and an FTS5 segment to merge.

/** About 30 turns. */
export const BATCH_ENTRIES = 256;

/** Starts each of a conversation's tokens in `words`, so that a search meets none of another's. */
export const tokenPrefix = ({ id }: Conversation): string => `${id}x`;

/** The words of the spoken entries that are not indexed yet. */
export function recentWords(
  db: Database,
  conversation: Conversation,
  before?: number,
): { seq: number; words: string[] }[] {
  const range = { after: conversation.indexedSeq, before, types: SPOKEN_TYPES };
  return readEntries(db, conversation, range).map((entry) => ({
    seq: entry.seq,
    words: indexWords(spokenText(entry) ?? ""),
  }));
}

function indexUpTo(db: Database, conversation: Conversation, lastSeq: number): void {
  const { id, indexedSeq } = conversation;
  const prefix = tokenPrefix(conversation);
  const rows = recentWords(db, conversation, lastSeq + 1).map(({ seq, words }) => [
    seq,
    words.map((word) => prefix + word).join(" "),
  ]);
  db.run(
    "INSERT INTO words (rowid, terms) SELECT (? << 32) | (value ->> 0), value ->> 1 FROM json_each(?)",
    id,
    JSON.stringify(rows),
  );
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

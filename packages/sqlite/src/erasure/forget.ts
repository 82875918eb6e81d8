import type { Database } from "../database/driver.js";
import { purgeFilePart } from "../journal/files.js";
import { appendEntries, ENTRY_ID, findConversation } from "../journal/journal.js";

const STEP_ENTRIES = 1000;
const STEP_INDEX_ROWS = 3000;

/** Starts a journal afresh. Its earlier rows are out of reach from then on, and left to `purge`. */
export function eraseJournal(db: Database, name: string): boolean {
  const hadFiles = db.run("UPDATE files SET name = NULL WHERE name = ?", name) > 0;
  const conversation = findConversation(db, name);
  if (!conversation) return hadFiles;
  const { id, lastSeq } = conversation;
  db.run("DELETE FROM checkpoints WHERE conversation = ?", id);
  appendEntries(db, conversation, [{ type: "forgotten", at: Date.now() }]);
  db.run(
    "UPDATE conversations SET forgotten_seq = last_seq, indexed_seq = last_seq - 1, due_at = NULL WHERE id = ?",
    id,
  );
  db.run("DELETE FROM partial_erasures WHERE name = ?", name);
  for (const table of ["erasures", "purges"])
    db.run(`INSERT OR REPLACE INTO ${table} VALUES (?, ?)`, name, lastSeq + 1);
  return true;
}

/** Deletes some of what `eraseJournal` has put out of reach. Returns whether more may be left. */
export function purge(db: Database, name: string): boolean {
  const conversation = findConversation(db, name);
  if (!conversation) return purgeFilePart(db);
  const { id, forgottenSeq } = conversation;
  const entries = db.run(
    `DELETE FROM entries WHERE id IN (SELECT id FROM entries WHERE id > ${ENTRY_ID} AND id < ${ENTRY_ID} LIMIT ${STEP_ENTRIES})`,
    ...[id, 0, id, forgottenSeq],
  );
  const hasMore = (table: string, column: string): boolean =>
    db.run(
      `DELETE FROM ${table} WHERE (conversation, ${column}, seq) IN (
         SELECT conversation, ${column}, seq FROM ${table} WHERE conversation = ? AND seq < ? LIMIT ${STEP_INDEX_ROWS})`,
      ...[id, forgottenSeq],
    ) === STEP_INDEX_ROWS;
  return (
    entries === STEP_ENTRIES ||
    hasMore("words", "word") ||
    hasMore("types", "type") ||
    purgeFilePart(db)
  );
}

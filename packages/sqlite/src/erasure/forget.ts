import type { Database } from "../database/driver.js";
import { appendEntries, ENTRY_ID, findConversation } from "../journal/journal.js";

/** Notes that the files may hold erased text of a conversation, until the next purge. */
export function requestPurge(db: Database, name: string): void {
  db.run("INSERT OR REPLACE INTO purges (name) VALUES (?)", name);
}

/**
 * Starts a journal afresh. Its earlier rows are out of reach from then on. Deleting them is a step
 * of its own, because that can fail on a damaged page or a full disk.
 */
export function forgetJournal(db: Database, name: string): void {
  const hadFiles = db.run("UPDATE files SET name = NULL WHERE name = ?", name) > 0;
  const conversation = findConversation(db, name);
  if (conversation || hadFiles) requestPurge(db, name);
  if (!conversation) return;
  const { id, lastSeq } = conversation;
  db.run("DELETE FROM checkpoints WHERE conversation = ?", id);
  appendEntries(db, conversation, [{ type: "forgotten", at: Date.now() }]);
  db.run(
    "UPDATE conversations SET forgotten_seq = last_seq, indexed_seq = last_seq - 1, due_at = NULL WHERE id = ?",
    id,
  );
  db.run("DELETE FROM partial_erasures WHERE name = ?", name);
  db.run("INSERT OR REPLACE INTO erasures VALUES (?, ?)", name, lastSeq + 1);
}

/** Deletes the rows that `forgetJournal` has put out of reach, and tells if there were any. */
export function deleteForgottenRows(db: Database, name: string): boolean {
  const conversation = findConversation(db, name);
  if (!conversation) return false;
  const { id, forgottenSeq } = conversation;
  const earlier = `WHERE id > ${ENTRY_ID} AND id < ${ENTRY_ID}`;
  if (db.run(`DELETE FROM entries ${earlier}`, id, 0, id, forgottenSeq) === 0) return false;
  db.run(`DELETE FROM entry_words ${earlier}`, id, 0, id, forgottenSeq);
  for (const table of ["words", "types"])
    db.run(`DELETE FROM ${table} WHERE conversation = ? AND seq < ?`, id, forgottenSeq);
  return true;
}

import { decodeEntry, encodeEntry, type Rewrite } from "@turnkeeper/core/adapter";
import type { Database } from "../database/driver.js";
import { addToIndexes, removeFromIndexes } from "../journal/indexes.js";
import { ENTRY_ID, findConversation, readEntry } from "../journal/journal.js";
import { requestPurge } from "./forget.js";

const THE_ENTRY = `WHERE id = ${ENTRY_ID}`;

export function rewriteJournal(db: Database, name: string, { replace, remove }: Rewrite): void {
  const conversation = findConversation(db, name);
  if (!conversation) return;
  const { id, indexedSeq } = conversation;

  for (const seq of remove) {
    const old = readEntry(db, conversation, seq);
    if (!old) continue;
    const key = `SELECT key FROM entries ${THE_ENTRY}`;
    db.run(`DELETE FROM keys WHERE conversation = ? AND key = (${key})`, id, id, seq);
    db.run(`DELETE FROM entries ${THE_ENTRY}`, id, seq);
    if (seq <= indexedSeq) removeFromIndexes(db, id, old);
  }
  for (const entry of replace) {
    const { seq } = entry;
    const old = readEntry(db, conversation, seq);
    if (!old) continue;
    const body = encodeEntry(entry);
    // Decoding throws for an entry that could not be read back, and would block its journal.
    const stored = decodeEntry(seq, body);
    db.run(`UPDATE entries SET type = ?, body = ? ${THE_ENTRY}`, entry.type, body, id, seq);
    if (seq > indexedSeq) continue;
    removeFromIndexes(db, id, old);
    addToIndexes(db, id, stored);
  }
  db.run("DELETE FROM checkpoints WHERE conversation = ?", id);
  db.run("UPDATE conversations SET rewritten_seq = last_seq WHERE id = ?", id);
  requestPurge(db, name);
}

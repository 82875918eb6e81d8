import { decodeEntry, type Entry, encodeEntry, type Rewrite } from "@turnkeeper/core/adapter";
import { decodeRow } from "./damage.js";
import type { Database } from "./driver.js";
import { addWords, removeWords } from "./indexes.js";
import { ENTRY_ID, findConversation } from "./journal.js";

interface Stored {
  type: string;
  body: string;
  key: string | null;
}

export function rewriteJournal(db: Database, name: string, { replace, remove }: Rewrite): void {
  const conversation = findConversation(db, name);
  if (!conversation) return;
  const { id, lastSeq, forgottenSeq, indexedSeq } = conversation;
  const changes = new Map<number, Entry | undefined>(replace.map((entry) => [entry.seq, entry]));
  for (const seq of remove) changes.set(seq, undefined);
  const unindexed: Entry[] = [];
  const indexed: Entry[] = [];

  for (const [seq, entry] of changes) {
    if (seq < forgottenSeq || seq > lastSeq) continue;
    const where = `WHERE id = ${ENTRY_ID}`;
    const old = db.get<Stored>(`SELECT type, body, key FROM entries ${where}`, id, seq);
    if (!old) continue;
    if (seq <= indexedSeq) {
      unindexed.push(decodeRow(name, { seq, body: old.body }));
      db.run(
        "DELETE FROM types WHERE conversation = ? AND type = ? AND seq = ?",
        id,
        old.type,
        seq,
      );
    }
    if (!entry) {
      db.run(`DELETE FROM entries ${where}`, id, seq);
      db.run("DELETE FROM keys WHERE conversation = ? AND key = ?", id, old.key);
      continue;
    }
    const body = encodeEntry(entry);
    // One that cannot be read would block its journal, so this throws.
    const read = decodeEntry(seq, body);
    db.run(`UPDATE entries SET type = ?, body = ? ${where}`, entry.type, body, id, seq);
    if (seq <= indexedSeq) {
      indexed.push(read);
      db.run("INSERT INTO types VALUES (?, ?, ?)", id, entry.type, seq);
    }
  }
  removeWords(db, id, unindexed);
  addWords(db, id, indexed);
  db.run("DELETE FROM checkpoints WHERE conversation = ?", id);
  db.run("UPDATE conversations SET rewritten_seq = last_seq WHERE id = ?", id);
}

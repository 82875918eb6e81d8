import { pause } from "@turnkeeper/waiting";
import { type Database, isBusy } from "./driver.js";
import { appendEntries, ENTRY_ID, findConversation } from "./journal.js";
import { explainWriteError } from "./writer.js";

const SCRUB_ATTEMPTS = 300;
const SCRUB_RETRY_MS = 100;

/** Returns whether there was such a conversation. */
export function eraseJournal(db: Database, name: string): boolean {
  const conversation = findConversation(db, name);
  if (!conversation) return false;
  const { id, lastSeq } = conversation;
  for (const table of ["entries", "words"]) {
    db.run(
      `DELETE FROM ${table} WHERE rowid BETWEEN ${ENTRY_ID} AND ${ENTRY_ID}`,
      id,
      0,
      id,
      lastSeq,
    );
  }
  for (const table of ["checkpoints", "types"])
    db.run(`DELETE FROM ${table} WHERE conversation = ?`, id);
  appendEntries(db, conversation, [{ type: "forgotten", at: Date.now() }]);
  db.run("UPDATE conversations SET forgotten_seq = last_seq, due_at = NULL WHERE id = ?", id);
  db.run("INSERT OR REPLACE INTO erasures VALUES (?, ?)", name, lastSeq + 1);
  return true;
}

/**
 * Removes what deleting leaves behind: words in old index segments, copies of rows in the slack of
 * pages that were once rearranged (which `secure_delete` misses), and old pages in the log.
 */
export async function scrub(db: Database, closing: AbortSignal): Promise<void> {
  const steps = [
    (): unknown => db.exec("INSERT INTO words (words) VALUES ('optimize')"),
    (): unknown => db.exec("VACUUM"),
    (): void => {
      const result = db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)");
      if (result?.busy) throw new Error("database is locked");
    },
  ];
  let attempts = 0;
  for (let step = steps.shift(); step; step = steps.shift()) {
    try {
      step();
    } catch (cause) {
      if (!isBusy(cause)) throw explainWriteError(cause);
      await pause(SCRUB_RETRY_MS, closing);
      if (++attempts === SCRUB_ATTEMPTS || closing.aborted) {
        throw new Error(
          "The conversation is forgotten, but another program is using the database, so traces of its text may remain in the files. Close that program and forget it again.",
          { cause },
        );
      }
      steps.unshift(step);
    }
  }
}

import { setImmediate } from "node:timers/promises";
import { decodeEntry, encodeEntry, type Rewrite } from "@turnkeeper/core/adapter";
import { decodeRow } from "../damage.js";
import type { Database } from "../database/driver.js";
import type { Writer } from "../database/writer.js";
import { addWords, removeWords, type WordRow, wordRows } from "../journal/indexes.js";
import { ENTRY_ID, findConversation } from "../journal/journal.js";

/** In a long conversation, each word that goes is on a page of its own. */
const STEP_WORDS = 500;
const THE_ENTRY = `WHERE id = ${ENTRY_ID}`;

interface Stored {
  type: string;
  body: string;
  key: string | null;
}

interface Change {
  id: number;
  seq: number;
  old: Stored;
  /** Absent if the entry is removed. */
  next: { type: string; body: string } | undefined;
  /** Absent if the entry is not indexed yet. */
  words: { gone: WordRow[]; added: WordRow[] } | undefined;
}

function without(rows: WordRow[], others: WordRow[]): WordRow[] {
  const words = new Set(others.map(([word]) => word));
  return rows.filter(([word]) => !words.has(word));
}

/** Writes nothing. It throws for an entry that could not be read back, and would block its journal. */
function changesOf(db: Database, name: string, { replace, remove }: Rewrite): Change[] {
  const conversation = findConversation(db, name);
  if (!conversation) return [];
  const { id, lastSeq, forgottenSeq, indexedSeq } = conversation;
  const bodies = new Map<number, string | undefined>(
    replace.map((it) => [it.seq, encodeEntry(it)]),
  );
  for (const seq of remove) bodies.set(seq, undefined);
  return [...bodies].flatMap(([seq, body]): Change[] => {
    if (seq < forgottenSeq || seq > lastSeq) return [];
    const old = db.get<Stored>(`SELECT type, body, key FROM entries ${THE_ENTRY}`, id, seq);
    if (!old) return [];
    const entry = body === undefined ? undefined : decodeEntry(seq, body);
    const next = entry && body ? { type: entry.type, body } : undefined;
    if (seq > indexedSeq) return [{ id, seq, old, next, words: undefined }];
    const before = wordRows(decodeRow(name, { seq, body: old.body }));
    const after = entry ? wordRows(entry) : [];
    return [{ id, seq, old, next, words: { gone: without(before, after), added: after } }];
  });
}

function apply(
  db: Database,
  { id, seq, old, next, words }: Change,
  removed: ReadonlySet<string>,
): void {
  if (next) {
    db.run(`UPDATE entries SET type = ?, body = ? ${THE_ENTRY}`, next.type, next.body, id, seq);
  } else {
    db.run(`DELETE FROM entries ${THE_ENTRY}`, id, seq);
    db.run("DELETE FROM keys WHERE conversation = ? AND key = ?", id, old.key);
  }
  if (!words) return;
  db.run("DELETE FROM types WHERE conversation = ? AND type = ? AND seq = ?", id, old.type, seq);
  removeWords(
    db,
    id,
    words.gone.filter((row) => !removed.has(row.join())),
  );
  if (!next) return;
  db.run("INSERT INTO types VALUES (?, ?, ?)", id, next.type, seq);
  addWords(db, id, words.added);
}

export async function rewriteJournal(
  db: Database,
  writer: Writer,
  name: string,
  change: Rewrite,
  signal?: AbortSignal,
): Promise<void> {
  // Most of the work is taking words out of the index, so that is done ahead, in steps. If it is
  // interrupted, the entries are as they were, but a search misses words that were about to go.
  const planned = db.transaction("DEFERRED", () => changesOf(db, name, change));
  const gone = planned
    .flatMap(({ words }) => words?.gone ?? [])
    .sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  const id = planned[0]?.id ?? 0;
  const removed = new Set<string>();
  while (gone.length > STEP_WORDS) {
    const rows = gone.splice(0, STEP_WORDS);
    await writer.writeLarge(() => removeWords(db, id, rows), true, signal);
    for (const row of rows) removed.add(row.join());
    await setImmediate();
  }

  function rewrite(): void {
    for (const each of changesOf(db, name, change)) apply(db, each, removed);
    db.run(
      "DELETE FROM checkpoints WHERE conversation = (SELECT id FROM conversations WHERE name = ?)",
      name,
    );
    db.run("UPDATE conversations SET rewritten_seq = last_seq WHERE name = ?", name);
  }
  await writer.writeLarge(rewrite, false, signal);
}

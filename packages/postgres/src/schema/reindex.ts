import { decodeEntry } from "@turnkeeper/core/adapter";
import { type Row, termsOf } from "@turnkeeper/scheduler";
import type { Database } from "../database/database.js";

const BATCH_ENTRIES = 2000;

function wordsOfRow({ seq, body }: Row): Row & { terms: string[] } {
  try {
    return { seq, body, terms: termsOf(decodeEntry(seq, body)) };
  } catch {
    // Whoever reads the entry reports its damage.
    return { seq, body, terms: [] };
  }
}

/**
 * Indexes the entries that a schema step has left without words, which SQL alone cannot find.
 * Each batch is one statement, so it may be interrupted, and nodes may do it at the same time.
 */
export async function reindex(db: Database): Promise<void> {
  const s = db.schema;
  for (;;) {
    const [next] = await db.query<{ id: string; last: number }>(
      `SELECT conversation AS id, last_seq AS last FROM ${s}.unindexed ORDER BY conversation LIMIT 1`,
    );
    if (!next) return;
    const after = next.last - BATCH_ENTRIES;
    const rows = await db.query<Row>(
      `SELECT seq, body FROM ${s}.entries
       WHERE conversation = $1 AND seq > $2 AND seq <= $3`,
      [next.id, after, next.last],
    );
    const words = JSON.stringify(rows.map(wordsOfRow));
    await db.query(`SELECT ${s}.reindex($1, $2, $3, $4)`, [next.id, next.last, after, words]);
  }
}

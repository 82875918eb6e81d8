import { type Entry, type Search, searchIndex, type WordIndex } from "@turnkeeper/core/adapter";
import type { Row } from "@turnkeeper/scheduler";
import type { Database } from "../database/database.js";
import { clamp, decodeRows, idOf } from "./journal.js";

type Window = Parameters<WordIndex["entries"]>[1];

function wordIndex(db: Database, name: string, signal?: AbortSignal): WordIndex {
  const words = `${db.schema}.words WHERE conversation = ${idOf(db)}`;
  const within = "seq > $2 AND seq < $3";
  /** Returns each row's `seqs`. */
  async function lists(sql: string, range: Window, ...values: unknown[]): Promise<number[][]> {
    const bounds = [range.after, range.before, range.limit].map(clamp);
    const rows = await db.query<{ seqs: number[] }>(sql, [name, ...bounds, ...values], signal);
    return rows.map(({ seqs }) => seqs);
  }

  return {
    async words(beginnings, limit): Promise<string[]> {
      // Steps from each word to the next, past all the entries that have it.
      const rows = await db.query<{ word: string }>(
        `WITH RECURSIVE found (beginning, word, place) AS (
           SELECT b, (SELECT term FROM ${words} AND term >= b ORDER BY term LIMIT 1), 1
           FROM unnest($2::text[]) b
           UNION ALL
           SELECT beginning, (SELECT term FROM ${words} AND term > word ORDER BY term LIMIT 1), place + 1
           FROM found WHERE starts_with(word, beginning) AND place < $3
         ) SELECT word FROM found WHERE starts_with(word, beginning)`,
        [name, beginnings, limit],
        signal,
      );
      return rows.map(({ word }) => word);
    },
    entries: (wanted, range) =>
      lists(
        `SELECT ARRAY(
           SELECT seq FROM ${words} AND term = word AND ${within} ORDER BY seq DESC LIMIT $4
         ) AS seqs FROM unnest($5::text[]) WITH ORDINALITY w (word, place) ORDER BY place`,
        range,
        wanted,
      ),
    async entriesWithBoth(one, other, range): Promise<number[]> {
      // The planner has no statistics of terms, so it is left no choice of a join.
      const sql = `SELECT ARRAY(
        SELECT seq FROM (
          SELECT seq, lag(seq) OVER (ORDER BY seq DESC) AS last FROM (
            (SELECT seq FROM ${words} AND term = $5 AND ${within} ORDER BY seq DESC) UNION ALL
            (SELECT seq FROM ${words} AND term = $6 AND ${within} ORDER BY seq DESC)
            ORDER BY seq DESC
          ) merged
        ) pairs WHERE seq = last LIMIT $4
      ) AS seqs`;
      return (await lists(sql, range, one, other)).flat();
    },
  };
}

export async function searchEntries(
  db: Database,
  name: string,
  query: Search,
  signal?: AbortSignal,
): Promise<Entry[]> {
  const seqs = await searchIndex(wordIndex(db, name, signal), query);
  const sql = `SELECT seq, body FROM unnest($2::int[]) WITH ORDINALITY w (wanted, place), LATERAL (
                 SELECT seq, body FROM ${db.schema}.entries
                 WHERE conversation = ${idOf(db)} AND seq = wanted LIMIT 1
               ) e ORDER BY place`;
  return decodeRows(name, await db.query<Row>(sql, [name, seqs], signal));
}

import { type Entry, type Search, searchTerms } from "@turnkeeper/core/adapter";
import { decodeRows, type Row } from "./damage.js";
import type { Database } from "./database.js";
import { clamp, idOf } from "./journal.js";

/** A term with this many matches is common, and only its newest ones are read. */
const COMMON = 200;
const MOST_TERMS = 32;

/**
 * Ranks by the terms that an entry has, the rarer in this conversation the weightier, then by age.
 * The candidates are each term's newest matches, and the newest entries with every common term.
 */
export async function searchEntries(
  db: Database,
  name: string,
  query: Search,
  signal?: AbortSignal,
): Promise<Entry[]> {
  const s = db.schema;
  const terms = [...new Set(query.terms.flatMap(searchTerms))].slice(0, MOST_TERMS);
  const limit = clamp(query.limit);
  const matches = (term: string): string =>
    `SELECT seq FROM ${s}.words w
     WHERE conversation = ${idOf(db)} AND w.term = ${term} AND seq > $3 AND seq < $4`;
  const has = (term: string, seq: string): string =>
    `(SELECT true FROM ${s}.words WHERE conversation = ${idOf(db)} AND term = ${term} AND seq = ${seq})`;
  const rows = await db.query<Row>(
    `WITH hits AS (
       SELECT t.term, seq FROM (SELECT DISTINCT ${s}.stem(raw) AS term FROM unnest($2::text[]) raw) t,
       LATERAL (${matches("t.term")} ORDER BY seq DESC LIMIT $6::int) newest
     ), weights AS (
       SELECT term, ln(1 + $6::int::numeric / count(*)) AS weight, count(*) >= $6::int AS common
       FROM hits GROUP BY term
     ), candidates AS (
       SELECT seq FROM hits
       UNION (
         ${matches("(SELECT min(term) FROM weights WHERE common)")}
         AND NOT EXISTS (SELECT FROM weights t WHERE common AND ${has("t.term", "w.seq")} IS NULL)
         ORDER BY seq DESC LIMIT $6::int
       )
     ), best AS (
       SELECT seq, sum(weight) AS score FROM candidates c, weights t WHERE ${has("t.term", "c.seq")}
       GROUP BY seq ORDER BY score DESC, seq DESC LIMIT $5
     )
     SELECT seq, (SELECT body FROM ${s}.entries WHERE conversation = ${idOf(db)} AND seq = best.seq)
     FROM best ORDER BY score DESC, seq DESC`,
    [name, terms, clamp(query.after), clamp(query.before), limit, Math.max(COMMON, limit)],
    signal,
  );
  return decodeRows(name, rows);
}

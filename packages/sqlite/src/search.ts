import { type Entry, type Search, searchTerms } from "@turnkeeper/core/adapter";
import type { Database } from "./driver.js";
import { clampSeq, ENTRY_ID, readEntries, SEQ } from "./journal.js";

/** A term with this many matches is common, and only its newest ones are read. */
const COMMON = 200;
const MOST_TERMS = 32;

/**
 * Ranks by the terms that an entry has, the rarer in this conversation the weightier, then by age.
 * FTS5's own `bm25` reads every match in every conversation, so its cost would grow with the store.
 */
export function searchEntries(db: Database, id: number, query: Search): Entry[] {
  const { after, before, limit } = query;
  const window = Math.max(COMMON, limit);
  const matches = (expression: string, most: number): number[] =>
    db
      .all<{ seq: number }>(
        `SELECT rowid ${SEQ} AS seq FROM words
         WHERE words MATCH ? AND rowid > ${ENTRY_ID} AND rowid < ${ENTRY_ID}
         ORDER BY rowid DESC LIMIT +?`,
        ...[expression, id, clampSeq(after), id, clampSeq(before), Math.min(most, 2 ** 31)],
      )
      .map(({ seq }) => seq);

  // `searchTerms` leaves only letters and digits, so the quotes cannot be escaped from.
  const terms = [...new Set(query.terms.flatMap(searchTerms))]
    .slice(0, MOST_TERMS)
    .map((term) => ({ phrase: `"${term}"`, seqs: matches(`"${term}"`, window) }));
  const common = terms.filter(({ seqs }) => seqs.length >= window).map(({ phrase }) => phrase);
  const rare = terms.map(({ phrase }) => phrase).filter((phrase) => !common.includes(phrase));
  const withAllCommon = common.length > 1 ? matches(common.join(" AND "), window) : [];

  const scores = new Map<number, number>();
  for (const { phrase, seqs } of terms) {
    const weight = Math.log(1 + window / Math.max(seqs.length, 1));
    // An old entry still gets credit for a common term, if something else makes it stand out.
    const older = common.includes(phrase)
      ? withAllCommon.concat(
          rare.length > 0 ? matches(`${phrase} AND (${rare.join(" OR ")})`, Infinity) : [],
        )
      : [];
    for (const seq of new Set(seqs.concat(older))) scores.set(seq, (scores.get(seq) ?? 0) + weight);
  }
  return [...scores]
    .sort(([seqA, scoreA], [seqB, scoreB]) => scoreB - scoreA || seqB - seqA)
    .slice(0, Math.max(limit, 0))
    .flatMap(([seq]) => readEntries(db, id, { after: seq - 1, before: seq + 1 }));
}

import { type Entry, type Search, searchTerms } from "@turnkeeper/core/adapter";
import { connect, type Database } from "./driver.js";
import { addRecentWords } from "./indexes.js";
import { type Conversation, clampSeq, ENTRY_ID, readEntries, SEQ } from "./journal.js";

/** A term with this many matches is common, and only its newest ones are read. */
const COMMON = 200;
const MOST_TERMS = 32;

let scratch: Database | undefined;

/** One for the process, since a driver may free a closed connection only at a garbage collection. */
function scratchIndex(): Database {
  if (scratch) return scratch;
  scratch = connect(":memory:");
  scratch.exec(
    "CREATE VIRTUAL TABLE words USING fts5 (terms, content = '', detail = none, tokenize = 'porter ascii')",
  );
  return scratch;
}

/** Writes nothing to the file: what it has yet to index is indexed in memory, for this search. */
export function searchEntries(db: Database, conversation: Conversation, query: Search): Entry[] {
  const recent = scratchIndex();
  try {
    addRecentWords(db, recent, conversation);
    return rank([recent, db], conversation.id, query).flatMap((seq) =>
      readEntries(db, conversation, { after: seq - 1, before: seq + 1 }),
    );
  } finally {
    recent.exec("INSERT INTO words (words) VALUES ('delete-all')");
  }
}

/**
 * Ranks by the terms that an entry has, the rarer in this conversation the weightier, then by age.
 * FTS5's own `bm25` reads every match in every conversation, so its cost would grow with the store.
 */
function rank(newestFirst: Database[], id: number, query: Search): number[] {
  const { after, before, limit } = query;
  const window = Math.max(COMMON, limit);
  const matches = (expression: string, most: number): number[] =>
    newestFirst
      .flatMap((db) =>
        db.all<{ seq: number }>(
          `SELECT rowid ${SEQ} AS seq FROM words
         WHERE words MATCH ? AND rowid > ${ENTRY_ID} AND rowid < ${ENTRY_ID}
         ORDER BY rowid DESC LIMIT +?`,
          ...[expression, id, clampSeq(after), id, clampSeq(before), Math.min(most, 2 ** 31)],
        ),
      )
      .slice(0, most)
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
    .map(([seq]) => seq);
}

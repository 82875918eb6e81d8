import type { WordIndex } from "@turnkeeper/core/adapter";
import type { Database } from "./driver.js";
import { recentWords, tokenPrefix } from "./indexes.js";
import { type Conversation, clampSeq, ENTRY_ID, SEQ } from "./journal.js";

type Window = Parameters<WordIndex["entries"]>[1];

const inByteOrder = (a: string, b: string): number => Buffer.from(a).compare(Buffer.from(b));

/** Writes nothing to the file: what that has yet to index is indexed in memory, for one search. */
export function wordIndex(db: Database, conversation: Conversation): WordIndex {
  const { id, indexedSeq } = conversation;
  const prefix = tokenPrefix(conversation);
  const recent = new Map<string, number[]>();
  for (const { seq, words } of recentWords(db, conversation).reverse()) {
    for (const word of words) {
      const seqs = recent.get(word) ?? [];
      recent.set(word, seqs);
      seqs.push(seq);
    }
  }

  function wordsFrom(beginning: string, limit: number): string[] {
    // No UTF-8 text has the byte FF, so it sorts after every continuation of the beginning.
    const filed = db
      .all<{ term: string }>(
        "SELECT term FROM vocabulary WHERE term >= ? AND term < ? || x'ff' LIMIT +?",
        ...[prefix + beginning, prefix + beginning, limit],
      )
      .map(({ term }) => term.slice(prefix.length));
    const all = new Set(filed.concat([...recent.keys()].filter((w) => w.startsWith(beginning))));
    return all.size > limit ? [...all].sort(inByteOrder).slice(0, limit) : [...all];
  }

  function entriesWith(words: readonly string[], { after, before, limit }: Window): number[] {
    const [first = [], ...others] = words.map((word) => recent.get(word) ?? []);
    const unfiled = first.filter(
      (seq) => seq > after && seq < before && others.every((seqs) => seqs.includes(seq)),
    );
    // Words have only letters and digits, so the quotes cannot be escaped from.
    const phrases = words.map((word) => `"${prefix}${word}"`).join(" AND ");
    const bounds = [id, clampSeq(after), id, clampSeq(Math.min(before, indexedSeq + 1))];
    // One row, since the driver takes longer to make a row than the index to find it.
    const filed = db.get<{ seqs: string }>(
      `SELECT json_group_array(seq) AS seqs FROM (
         SELECT rowid ${SEQ} AS seq FROM words
         WHERE words MATCH ? AND rowid > ${ENTRY_ID} AND rowid < ${ENTRY_ID}
         ORDER BY rowid DESC LIMIT +?)`,
      ...[phrases, ...bounds, clampSeq(limit)],
    );
    return unfiled.concat(JSON.parse(filed?.seqs ?? "[]")).slice(0, limit);
  }

  return {
    words: async (beginnings, limit) => beginnings.flatMap((start) => wordsFrom(start, limit)),
    entries: async (words, range) => words.map((word) => entriesWith([word], range)),
    entriesWithBoth: async (one, other, range) => entriesWith([one, other], range),
  };
}

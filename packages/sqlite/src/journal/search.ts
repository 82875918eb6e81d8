import { entryWords, type WordIndex } from "@turnkeeper/core/adapter";
import type { Database, Value } from "../database/driver.js";
import { recentEntries } from "./indexes.js";
import { type Conversation, clampSeq } from "./journal.js";

type Window = Parameters<WordIndex["entries"]>[1];

// Steps from each word to the next, past all the entries that have it. No UTF-8 text has the byte
// FF, so that sorts after every continuation of the beginning.
const WORDS_FROM = `WITH RECURSIVE found (item) AS (
  SELECT min(word) FROM words WHERE conversation = ? AND word >= ?
  UNION ALL
  SELECT (SELECT min(word) FROM words WHERE conversation = ? AND word > item) FROM found
  WHERE item < ? || x'ff' LIMIT +?
) SELECT item FROM found WHERE item < ? || x'ff'`;
const ENTRIES_WITH =
  "SELECT seq AS item FROM words WHERE conversation = ? AND word = ? AND seq > ? AND seq < ?";

const inByteOrder = (a: string, b: string): number => Buffer.from(a).compare(Buffer.from(b));

/** Entries that the file has not indexed yet are indexed in memory, so that a search writes nothing. */
export function wordIndex(db: Database, conversation: Conversation): WordIndex {
  const { id, indexedSeq, forgottenSeq } = conversation;
  const recent = new Map<string, number[]>();
  for (const entry of recentEntries(db, conversation).reverse()) {
    for (const word of entryWords(entry)) {
      const seqs = recent.get(word) ?? [];
      recent.set(word, seqs);
      seqs.push(entry.seq);
    }
  }

  const list = <Item>(sql: string, ...values: Value[]): Item[] =>
    db.all<{ item: Item }>(sql, ...values).map(({ item }) => item);

  function wordsFrom(beginning: string, limit: number): string[] {
    const indexed = list<string>(WORDS_FROM, id, beginning, id, beginning, limit, beginning);
    const all = new Set(indexed.concat([...recent.keys()].filter((w) => w.startsWith(beginning))));
    return all.size > limit ? [...all].sort(inByteOrder).slice(0, limit) : [...all];
  }

  function entriesWith(words: readonly string[], { after, before, limit }: Window): number[] {
    const [first = [], ...others] = words.map((word) => recent.get(word) ?? []);
    const unindexed = first.filter(
      (seq) => seq > after && seq < before && others.every((seqs) => seqs.includes(seq)),
    );
    const bounds = [Math.max(after, forgottenSeq), Math.min(before, indexedSeq + 1)].map(clampSeq);
    const indexed = list<number>(
      `${words.map(() => ENTRIES_WITH).join(" INTERSECT ")} ORDER BY 1 DESC LIMIT +?`,
      ...[...words.flatMap((word) => [id, word, ...bounds]), clampSeq(limit)],
    );
    return unindexed.concat(indexed).slice(0, limit);
  }

  return {
    words: async (beginnings, limit) => beginnings.flatMap((start) => wordsFrom(start, limit)),
    entries: async (words, range) => words.map((word) => entriesWith([word], range)),
    entriesWithBoth: async (one, other, range) => entriesWith([one, other], range),
  };
}

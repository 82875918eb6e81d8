import type { WordIndex } from "./candidates.js";

/** A `WordIndex` that is kept in memory, for texts that no store has. */
export interface MemoryIndex extends WordIndex {
  /** Files `seq` under each of the distinct `words`. Each `seq` must be higher than the last. */
  add(seq: number, words: readonly string[]): void;
  /** Takes out of one word's list every `seq` that `isGone` accepts. */
  remove(word: string, isGone: (seq: number) => boolean): void;
}

/** Words are grouped by this many letters, so that a prefix is looked for in one group only. */
const GROUP_LETTERS = 2;

export function createMemoryIndex(): MemoryIndex {
  const groups = new Map<string, Map<string, number[]>>();

  const groupOf = (word: string): Map<string, number[]> | undefined =>
    groups.get(word.slice(0, GROUP_LETTERS));
  const seqsOf = (word: string): number[] => groupOf(word)?.get(word) ?? [];

  function put(word: string, seqs: number[]): void {
    const group = groupOf(word) ?? new Map();
    groups.set(word.slice(0, GROUP_LETTERS), group.set(word, seqs));
  }

  const newest = (seqs: number[], range: Parameters<WordIndex["entries"]>[1]): number[] =>
    seqs
      .filter((seq) => seq > range.after && seq < range.before)
      .slice(-range.limit)
      .reverse();

  return {
    add(seq, words): void {
      for (const word of words) {
        const seqs = seqsOf(word);
        if (seqs.push(seq) === 1) put(word, seqs);
      }
    },
    remove(word, isGone): void {
      const left = seqsOf(word).filter((seq) => !isGone(seq));
      if (left.length > 0) put(word, left);
      else groupOf(word)?.delete(word);
    },
    words: async (beginnings, limit) =>
      beginnings.flatMap((start) =>
        [...(groupOf(start)?.keys() ?? [])]
          .filter((word) => word.startsWith(start))
          .sort()
          .slice(0, limit),
      ),
    entries: async (words, range) => words.map((word) => newest(seqsOf(word), range)),
    async entriesWithBoth(one, other, range): Promise<number[]> {
      const withOther = new Set(seqsOf(other));
      const withBoth = seqsOf(one).filter((seq) => withOther.has(seq));
      return newest(withBoth, range);
    },
  };
}

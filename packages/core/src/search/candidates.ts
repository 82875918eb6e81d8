import type { Search } from "../ports/store.js";
import { beginningsOf, type Form, formsOf, type Stem } from "./forms.js";
import { queryWords } from "./words.js";

/** The `entryWords` of one conversation's spoken entries. */
export interface WordIndex {
  /** For each beginning, the first `limit` words that have it, in byte order. */
  words(beginnings: readonly string[], limit: number): Promise<string[]>;
  /** For each word, the `seq` of the newest entries that have it, newest first. */
  entries(words: readonly string[], range: Window): Promise<number[][]>;
  /** The same for the entries that have both of two words. */
  entriesWithBoth(one: string, other: string, range: Window): Promise<number[]>;
}

type Window = Pick<Search, "after" | "before" | "limit">;

// These bound the work of a search, however long the conversation is.
const WORDS_PER_BEGINNING = 300;
const ENTRIES_PER_WORD = 1000;
const ENTRIES_IN_ALL = 24_000;

/** About one entry in this many is spoken. */
const ENTRIES_PER_MESSAGE = 4;

interface Found extends Form {
  seqs: number[];
  /** How many entries have it. If there are more than `seqs`, their density tells. */
  count: number;
}

/** A form weighs by the rarity of it and all closer ones, so a rare variant never beats the word. */
function weigh(forms: readonly Found[], messages: number): Map<string, number> {
  let count = 0;
  return new Map(
    forms.map((form) => {
      count += form.count;
      const rarest = Math.max(count, 1);
      return [form.word, form.closeness * Math.log(1 + messages / rarest)];
    }),
  );
}

/** An entry earns, for each term, the weight of the closest form that it has. */
function best(found: Found[][], weights: Map<string, number>[], limit: number): number[] {
  const scored = new Map<number, { seq: number; score: number; term: number }>();
  for (const [term, forms] of found.entries()) {
    for (const { word, seqs } of forms) {
      const weight = weights[term]?.get(word) ?? 0;
      for (const seq of seqs) {
        const entry = scored.get(seq);
        if (!entry) scored.set(seq, { seq, score: weight, term });
        else if (entry.term !== term) [entry.score, entry.term] = [entry.score + weight, term];
      }
    }
  }
  return [...scored.values()]
    .sort((a, b) => b.score - a.score || b.seq - a.seq)
    .slice(0, limit)
    .map(({ seq }) => seq);
}

/** The words among which the other forms of `terms` are. */
async function wordsNear(index: WordIndex, terms: string[], stem: Stem): Promise<string[]> {
  const beginnings = [...new Set(terms.flatMap((term) => beginningsOf(term, stem)))];
  const words = await index.words(beginnings, WORDS_PER_BEGINNING);
  // Under a common beginning, the list may end before it comes to the term.
  const crowded = beginnings.filter(
    (start) => words.filter((word) => word.startsWith(start)).length >= WORDS_PER_BEGINNING,
  );
  const longer = terms
    .filter((term) => crowded.some((start) => term.startsWith(start)))
    .flatMap((term) => [term, [...term].slice(0, -2).join("") || term]);
  return longer.length > 0 ? words.concat(await index.words(longer, WORDS_PER_BEGINNING)) : words;
}

/**
 * The `seq` of the entries that match best: by the terms that they have, the rarer in this
 * conversation the weightier, and then the newest. Every store that uses it finds the same.
 */
export async function searchIndex(index: WordIndex, query: Search): Promise<number[]> {
  const { after, before } = query;
  const terms = queryWords(query.terms);
  if (terms.length === 0 || query.limit <= 0) return [];
  const { stem } = await import("./stemmer.js");
  const vocabulary = await wordsNear(index, terms, stem);
  const forms = terms.map((term) => formsOf(term, vocabulary, stem));

  const words = [...new Set(forms.flat().map(({ word }) => word))];
  const share = Math.min(ENTRIES_PER_WORD, Math.floor(ENTRIES_IN_ALL / words.length));
  const range = { after, before, limit: Math.max(share, query.limit) };
  const lists = await index.entries(words, range);
  const span = Math.max(...lists.map(([newest = 0]) => newest)) - Math.max(after, 0);
  const found = forms.map((list) =>
    list.flatMap((form): Found[] => {
      const seqs = lists[words.indexOf(form.word)] ?? [];
      const covered = Math.max(after, 0) + span - (seqs.at(-1) ?? 0) + 1;
      const count = seqs.length < range.limit ? seqs.length : (seqs.length * span) / covered;
      return count > 0 ? [{ ...form, seqs, count }] : [];
    }),
  );

  // An old entry that has two common words is behind the newest matches of each.
  const [one, other] = found
    .flatMap((list) => list.find(({ seqs }) => seqs.length >= range.limit) ?? [])
    .sort((a, b) => a.count - b.count);
  if (one && other) {
    const both = await index.entriesWithBoth(one.word, other.word, range);
    for (const form of [one, other]) form.seqs = form.seqs.concat(both);
  }

  const weights = found.map((list) => weigh(list, span / ENTRIES_PER_MESSAGE));
  query.onWeights?.(weights);
  return best(found, weights, query.limit);
}

import type { Search } from "../ports/store.js";
import { beginningsOf, type Form, formsOf, type Stem } from "./forms.js";
import { queryWords } from "./words.js";

/** A store's index of one conversation, which files each spoken entry under its `entryWords`. */
export interface WordIndex {
  /** For each prefix in `beginnings`, the first `limit` words that start with it, in byte order. */
  words(beginnings: readonly string[], limit: number): Promise<string[]>;
  /** For each word, the `seq` of the newest entries that have it, newest first. */
  entries(words: readonly string[], range: SeqRange): Promise<number[][]>;
  /** The `seq` of the newest entries that have both words, newest first. */
  entriesWithBoth(one: string, other: string, range: SeqRange): Promise<number[]>;
}

type SeqRange = Pick<Search, "after" | "before" | "limit">;

// These limits bound the work of a search, however long the conversation is.
const WORDS_PER_BEGINNING = 300;
const ENTRIES_PER_WORD = 1000;
const ENTRIES_IN_ALL = 24_000;

/** About one journal entry in this many is a message. */
const ENTRIES_PER_MESSAGE = 4;

interface FoundForm extends Form {
  seqs: number[];
  /**
   * How many entries have this form. If `seqs` was cut off, this is estimated from their density.
   */
  count: number;
}

/**
 * Weighs each form of a term by its rarity. The matches of all closer forms are counted with its
 * own, so that a rare variant never outweighs the word that was asked for.
 */
function weigh(forms: readonly FoundForm[], messages: number): Map<string, number> {
  let count = 0;
  return new Map(
    forms.map((form) => {
      count += form.count;
      const rarest = Math.max(count, 1);
      return [form.word, form.closeness * Math.log(1 + messages / rarest)];
    }),
  );
}

/** Ranks entries by score. For each term, an entry scores the weight of its closest form. */
function topEntries(found: FoundForm[][], weights: Map<string, number>[], limit: number): number[] {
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

/** The indexed words that could be other forms of `terms`. */
async function wordsNear(index: WordIndex, terms: string[], stem: Stem): Promise<string[]> {
  const beginnings = [...new Set(terms.flatMap((term) => beginningsOf(term, stem)))];
  const words = await index.words(beginnings, WORDS_PER_BEGINNING);
  // A common prefix may fill its list before the term is reached, so longer prefixes are tried too.
  const crowded = beginnings.filter(
    (start) => words.filter((word) => word.startsWith(start)).length >= WORDS_PER_BEGINNING,
  );
  const longer = terms
    .filter((term) => crowded.some((start) => term.startsWith(start)))
    .flatMap((term) => [term, [...term].slice(0, -2).join("") || term]);
  return longer.length > 0 ? words.concat(await index.words(longer, WORDS_PER_BEGINNING)) : words;
}

/**
 * Returns the `seq` of the entries that match best. Terms that are rare in this conversation count
 * for more, and the newer entry wins a tie. Every store that calls this gives the same results.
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
    list.flatMap((form): FoundForm[] => {
      const seqs = lists[words.indexOf(form.word)] ?? [];
      const covered = Math.max(after, 0) + span - (seqs.at(-1) ?? 0) + 1;
      const count = seqs.length < range.limit ? seqs.length : (seqs.length * span) / covered;
      return count > 0 ? [{ ...form, seqs, count }] : [];
    }),
  );

  // Each word's list holds only its newest matches, so an old entry with two common words would be
  // missed. The two rarest words whose lists were cut off are therefore also looked up together.
  const [one, other] = found
    .flatMap((list) => list.find(({ seqs }) => seqs.length >= range.limit) ?? [])
    .sort((a, b) => a.count - b.count);
  if (one && other) {
    const both = await index.entriesWithBoth(one.word, other.word, range);
    for (const form of [one, other]) form.seqs = form.seqs.concat(both);
  }

  const weights = found.map((list) => weigh(list, span / ENTRIES_PER_MESSAGE));
  query.onWeights?.(weights);
  return topEntries(found, weights, query.limit);
}

// The search of a folder of documents. It finds its candidates as `recall` does, in an index in memory.

import { searchIndex } from "./candidates.js";
import { FUNCTION_WORDS } from "./fillers.js";
import { createMemoryIndex } from "./memory-index.js";
import { type Passage, passagesOf } from "./passages.js";
import { textScore, type Weights } from "./rank.js";
import { indexWords, searchTerms } from "./words.js";

export interface DocumentIndex {
  /**
   * Puts `content` in the place of what the index has of a file. An empty text removes the file. The
   * work is done as the caller iterates, in steps so small that other work can go on between them.
   */
  update(file: string, content: string): Iterable<void>;
  /** The passages that match, best first. Call it only when no update is under way. */
  search(query: string): Promise<Passage[]>;
}

/** How many passages are rated, of those found by all their words and of those found by their titles. */
const CANDIDATES = 25;
/** A passage that scores under this share of the best score is left out, to save the model's tokens. */
const LEAST_SHARE = 0.3;

/** What a passage is about: its file's name, without the extension, and its headings. */
const titleOf = ({ file, heading = "" }: Passage): string =>
  `${file.replace(/\.\w+$/, "")} ${heading}`;

const wholeOf = (passage: Passage): string => `${titleOf(passage)} ${passage.text}`;

function termsOf(query: string): string[] {
  const all = searchTerms(query);
  const distinctive = all.filter((term) => !FUNCTION_WORDS.has(term));
  return distinctive.length > 0 ? distinctive : all;
}

export function createDocumentIndex(): DocumentIndex {
  const passages = new Map<number, Passage>();
  const seqsOfFile = new Map<string, number[]>();
  // Titles have an index of their own. Otherwise the page about a word could be lost among the many
  // pages that only use the word.
  const [byWords, byTitle] = [createMemoryIndex(), createMemoryIndex()];
  let lastSeq = 0;

  function* remove(file: string): Iterable<void> {
    const words = new Set<string>();
    for (const seq of seqsOfFile.get(file) ?? []) {
      const passage = passages.get(seq);
      for (const word of passage ? indexWords(wholeOf(passage)) : []) words.add(word);
      passages.delete(seq);
      yield;
    }
    seqsOfFile.delete(file);
    for (const word of words) {
      for (const index of [byWords, byTitle]) index.remove(word, (seq) => !passages.has(seq));
      yield;
    }
  }

  return {
    *update(file, content): Iterable<void> {
      yield* remove(file);
      const seqs: number[] = [];
      for (const passage of passagesOf(file, content)) {
        seqs.push(++lastSeq);
        passages.set(lastSeq, passage);
        byWords.add(lastSeq, indexWords(wholeOf(passage)));
        byTitle.add(lastSeq, indexWords(titleOf(passage)));
        yield;
      }
      if (seqs.length > 0) seqsOfFile.set(file, seqs);
    },

    async search(query): Promise<Passage[]> {
      const search = { terms: termsOf(query), after: 0, before: Infinity, limit: CANDIDATES };
      let weights: Weights = [];
      const onWeights = (given: Weights): void => {
        weights = given;
      };
      const seqs = new Set([
        ...(await searchIndex(byWords, { ...search, onWeights })),
        ...(await searchIndex(byTitle, search)),
      ]);
      const rated = [...seqs]
        .flatMap((seq) => passages.get(seq) ?? [])
        .map((passage) => ({
          passage,
          score: textScore(wholeOf(passage), weights) + textScore(titleOf(passage), weights) / 2,
        }))
        .sort((a, b) => b.score - a.score);
      const least = (rated[0]?.score ?? 0) * LEAST_SHARE;
      return rated.filter(({ score }) => score > least).map(({ passage }) => passage);
    },
  };
}

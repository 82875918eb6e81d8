// Whether a conversation has a line that a message is really about. A ranking cannot tell that,
// because it has a best line for every query.

import { isSmallTalk } from "./fillers.js";
import { formsOf } from "./forms.js";
import type { Rated } from "./rank.js";
import { indexWords, isUnspaced, queryWords, searchTerms } from "./words.js";

/** A long message is looked up by this many words from its start, and as many from its end. */
const TERMS_PER_END = 12;
/** A word of one or two letters is a function word in nearly every alphabet. */
const SHORTEST_WORD = 3;
/** A form of a term that is less close than this is as likely to be another word. */
const LEAST_CLOSENESS = 0.65;
/** A term that this many lines have points to none of them. */
const COMMON = 300;
/** What one term must score. A longer message must score more, since it matches more by chance. */
const LEAST_STRENGTH = 0.38;
const LENGTH_EXPONENT = 0.7;

function isDistinctive(term: string): boolean {
  const shortest = isUnspaced(term) || /\p{N}/u.test(term) ? 2 : SHORTEST_WORD;
  return [...term].length >= shortest && !isSmallTalk(term);
}

/** The words of a message that say what it is about. "Thanks a lot" has none. */
export function subjectTerms(text: string): string[] {
  const terms = [...new Set(searchTerms(text))].filter(isDistinctive);
  return [...new Set([...terms.slice(0, TERMS_PER_END), ...terms.slice(-TERMS_PER_END)])];
}

/** Whether one of a search's `lines` has enough of the terms, counting rare terms for more. */
export async function hasStrongMatch(
  terms: readonly string[],
  lines: readonly Pick<Rated, "speaker" | "text">[],
): Promise<boolean> {
  if (lines.length === 0) return false;
  const { stem } = await import("./stemmer.js");
  // A speaker's name favours that person's lines, but is no subject.
  const names = indexWords([...new Set(lines.map(({ speaker }) => speaker))].join(" "));
  const subjects = queryWords(terms).filter((term) => !names.includes(term));
  const wordsOfLines = lines.map(({ text }) => new Set(indexWords(text)));
  const vocabulary = [...new Set(wordsOfLines.flatMap((words) => [...words]))];
  const scoresOfTerms = subjects.map((term) => {
    const forms = formsOf(term, vocabulary, stem).filter((it) => it.closeness >= LEAST_CLOSENESS);
    const matches = wordsOfLines.map(
      (words) => forms.find(({ word }) => words.has(word))?.closeness ?? 0,
    );
    const count = Math.max(1, matches.filter(Boolean).length);
    return matches.map((closeness) => closeness * (1 - Math.log(count) / Math.log(COMMON)));
  });
  const least = LEAST_STRENGTH * Math.max(1, subjects.length) ** LENGTH_EXPONENT;
  return lines.some(
    (_, at) => scoresOfTerms.reduce((sum, scores) => sum + (scores[at] ?? 0), 0) >= least,
  );
}

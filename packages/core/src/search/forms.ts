import { isUnspaced } from "./words.js";

// Most languages inflect a word at its end, so two words with a long common prefix are probably
// forms of one word. This rule works without knowing the chat's language. The stemmer only improves
// the result for English.

export type Stem = (word: string) => string;

export interface Form {
  word: string;
  /** This is 1 for the word itself, and lower the more likely the form is an unrelated word. */
  closeness: number;
}

const SHORTEST_ROOT = 3;
/** How much of a word must be left when its ending is cut off. */
const ROOT_SHARE = 0.6;
const MOST_FORMS = 10;

const hasDigit = (word: string): boolean => /\p{N}/u.test(word);

function rootOf(word: string): string {
  if (hasDigit(word)) return word;
  const letters = [...word];
  return letters
    .slice(0, Math.max(SHORTEST_ROOT, Math.floor(letters.length * ROOT_SHARE)))
    .join("");
}

/** The prefixes to look up: every other form of `word` starts with one of them. */
export function beginningsOf(word: string, stem: Stem): string[] {
  if (isUnspaced(word) || word.length < (hasDigit(word) ? SHORTEST_ROOT : 2)) return [];
  // The stem of "try" and "tried" is "tri", and that of "hoping" is "hope".
  const stems = [
    stem(word),
    stem(word)
      .replace(/i$/, "y")
      .replace(/(?<=...)e$/, ""),
  ];
  const all = [...new Set([rootOf(word), ...stems])];
  return all.filter((one) => !all.some((other) => other !== one && one.startsWith(other)));
}

function closeness(word: string, other: string, stem: Stem): number {
  if (word === other) return 1;
  if (stem(word) === stem(other)) return 0.95;
  let shared = 0;
  while (shared < word.length && word[shared] === other[shared]) shared++;
  const share = shared / Math.max(word.length, other.length);
  if (shared < SHORTEST_ROOT) return 0;
  // Numbers and codes do not inflect.
  if (shared < word.length && (share < 0.5 || hasDigit(other))) return 0;
  return 0.8 * share;
}

/** `word` and its likeliest forms in `vocabulary`, closest first. */
export function formsOf(word: string, vocabulary: readonly string[], stem: Stem): Form[] {
  const beginnings = beginningsOf(word, stem);
  const related = vocabulary.filter((other) => beginnings.some((start) => other.startsWith(start)));
  return [...new Set([word, ...related])]
    .map((other) => ({ word: other, closeness: closeness(word, other, stem) }))
    .filter((form) => form.closeness > 0)
    .sort((a, b) => b.closeness - a.closeness || (a.word < b.word ? -1 : 1))
    .slice(0, MOST_FORMS);
}

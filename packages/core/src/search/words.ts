const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const LONGEST_TERM = 64;
const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+)/u;
const ALL_UNSPACED =
  /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]+)/u;

const withoutAccents = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();

function split(text: string, unspaced: RegExp): string[] {
  const words = text.match(WORD) ?? [];
  // Most texts have nothing to cut, and looking at each letter would take most of an import's time.
  if (!unspaced.test(text) && words.every(({ length }) => length <= LONGEST_TERM)) return words;
  return words.flatMap((word) =>
    word.split(unspaced).flatMap((run, index) => {
      const letters = [...run];
      if (index % 2 === 0) return run ? [letters.slice(0, LONGEST_TERM).join("")] : [];
      return [...letters, ...letters.slice(1).map((letter, at) => `${letters[at]}${letter}`)];
    }),
  );
}

/**
 * The words of a text, as a `Search` has them: lower case, no accents, no punctuation.
 * Scripts that run words together give each character and each pair of neighbours.
 */
export function searchTerms(text: string): string[] {
  return split(withoutAccents(text), UNSPACED);
}

/**
 * Letters that people often type in a plainer form, which Unicode's decomposition does not give.
 */
const PLAIN: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ς: "σ",
  أ: "ا",
  إ: "ا",
  آ: "ا",
  ى: "ي",
  ی: "ي",
  ک: "ك",
  ة: "ه",
};
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
/** Hebrew and Arabic vowel marks, the Arabic tatweel, and the variation selectors of emoji. */
const OPTIONAL_MARKS = /(?=\p{M})[\u0591-\u05c7\u064b-\u0670]|\u0640|[\ufe00-\ufe0f]/gu;
const ARABIC_ARTICLE = /(?<!\p{L})[وبفك]?ال(?=\p{L}{3})/gu;

/**
 * The distinct words of a text, like `searchTerms` but normalised for more languages. Stores keep
 * these words, so a change here needs a schema migration that rebuilds the index.
 */
export function indexWords(text: string): string[] {
  const plain = withoutAccents(text)
    .replace(OPTIONAL_MARKS, "")
    .replace(NOT_PLAIN, (letter) => PLAIN[letter] ?? letter)
    .replace(ARABIC_ARTICLE, "");
  return [...new Set(split(plain, ALL_UNSPACED))];
}

const MOST_WORDS = 32;
/** In these alphabets a single letter is in nearly every message. */
const LONE_LETTER = /^[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]$/u;

/** The words to look up for a search's terms. */
export function queryWords(terms: readonly string[]): string[] {
  const words = indexWords(terms.join(" "));
  const distinctive = words.filter((word) => !LONE_LETTER.test(word));
  // If there are too many words, single characters are dropped first, since they say the least.
  return (distinctive.length > 0 ? distinctive : words)
    .toSorted((a, b) => Math.min(b.length, 2) - Math.min(a.length, 2))
    .slice(0, MOST_WORDS);
}

/** Whether a word is a character or pair of a script without spaces, and so has no other forms. */
export const isUnspaced = (word: string): boolean => ALL_UNSPACED.test(word);

/** The part of a long text that is worth searching: at most `chars` from each of its ends. */
export const bothEnds = (text: string, chars: number): string =>
  text.length <= 2 * chars
    ? text
    : `${text.slice(0, chars)}\n…\n${text.slice(-chars)}`.replace(/\p{Surrogate}/gu, "");

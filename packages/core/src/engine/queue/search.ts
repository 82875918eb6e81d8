import type { NewEntry } from "../machine.js";

export const SPOKEN_TYPES: readonly NewEntry["type"][] = [
  "message",
  "edited",
  "said",
  "transcribed",
];

/** The text of an entry that `recall` can find, if it has any. */
export function spokenText(entry: NewEntry): string | undefined {
  switch (entry.type) {
    case "message":
    case "edited": {
      const { sender, text, forward, attachments = [] } = entry.message;
      const attached = attachments.flatMap(({ name, text }) => (text ? [name, text] : [name]));
      return [sender.name, ...(forward?.author ? [forward.author] : []), text, ...attached].join(
        " ",
      );
    }
    case "said":
    case "transcribed":
      return entry.text;
    default:
      return undefined;
  }
}

const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+)/u;
const LONGEST_TERM = 64;

/**
 * The words of a text, as stores index and look them up: lower case, no accents, no punctuation.
 * Scripts that run words together give each character and each pair of neighbours.
 */
export function searchTerms(text: string): string[] {
  const folded = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
  return (folded.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).flatMap((word) =>
    word.split(UNSPACED).flatMap((run, index) => {
      const letters = [...run];
      if (index % 2 === 0) return run ? [letters.slice(0, LONGEST_TERM).join("")] : [];
      return [...letters, ...letters.slice(1).map((letter, at) => `${letters[at]}${letter}`)];
    }),
  );
}

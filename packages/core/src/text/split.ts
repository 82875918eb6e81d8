/** From `start` up to, but not including, `end`, in UTF-16 units. */
export interface TextRange {
  start: number;
  end: number;
}

type Fits = (start: number, end: number) => boolean;

/**
 * Paragraph, line and word breaks, best first. A space with a combining mark on it is not a break.
 */
const BREAKS = [
  /\n[ \t\r]*\n/g,
  /\n/g,
  /[ \t\u3000](?![\p{Grapheme_Extend}\p{Mc}\p{EMod}\u200d])/gu,
];

/**
 * Covers `text` with contiguous ranges of at most `limit` UTF-16 units that `fits` accepts. A range
 * ends after a paragraph, else a line, a word or a grapheme. Where `fits` refuses even one code
 * point, that code point becomes a range of its own, so nothing is ever left out.
 */
export function splitText(text: string, limit: number, fits: Fits = () => true): TextRange[] {
  return [...textRanges(text, limit, fits)];
}

/** The ranges of `splitText` one by one, for a caller that needs only the first few. */
export function* textRanges(text: string, limit: number, fits: Fits): Generator<TextRange> {
  if (!Number.isInteger(limit) || limit < 2) {
    throw new RangeError(`Cannot split at ${limit} units. Give a whole number of at least 2.`);
  }
  for (let start = 0; start < text.length; ) {
    let maxEnd = Math.min(text.length, start + limit);
    let end: number;
    // `fits` may refuse a shorter range than one it accepted, as when a code fence needs closing.
    do {
      maxEnd = furthestFit(start, maxEnd, fits);
      end = maxEnd === text.length ? maxEnd : lastBreak(text, start, maxEnd);
      maxEnd = end - 1;
    } while (end > afterCodePoint(text, start) && !fits(start, end));
    yield { start, end };
    start = end;
  }
}

function furthestFit(start: number, most: number, fits: Fits): number {
  if (fits(start, most)) return most;
  let [accepted, refused] = [start, most];
  while (refused - accepted > 1) {
    const middle = (accepted + refused) >>> 1;
    if (fits(start, middle)) accepted = middle;
    else refused = middle;
  }
  return accepted;
}

function lastBreak(text: string, start: number, maxEnd: number): number {
  const size = maxEnd - start;
  // Two more units show whether the last character that fits continues beyond `maxEnd`.
  const slice = text.slice(start, maxEnd + 2);
  const breaks = BREAKS.map((pattern) => lastMatchEnd(slice, pattern, size));
  // A better kind of break is passed over if it would leave the range two thirds empty.
  const preferred = breaks.find((end) => end > size / 3) ?? Math.max(...breaks);
  if (preferred > 0) return start + preferred;

  const whole = new Intl.Segmenter().segment(slice).containing(size)?.index ?? 0;
  if (whole > 0) return start + whole;
  const end = afterCodePoint(text, maxEnd - 1) > maxEnd ? maxEnd - 1 : maxEnd;
  return Math.max(end, afterCodePoint(text, start));
}

function lastMatchEnd(slice: string, pattern: RegExp, most: number): number {
  let last = 0;
  for (const match of slice.matchAll(pattern)) {
    const end = match.index + match[0].length;
    if (end <= most) last = end;
  }
  return last;
}

function afterCodePoint(text: string, index: number): number {
  return index + ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);
}

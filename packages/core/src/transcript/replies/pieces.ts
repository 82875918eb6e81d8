import { withoutSpacing } from "../../delivery/visible.js";

/** A text, prepared for comparison. */
export interface Comparable {
  /** The text's position among the replies of its turn. */
  index: number;
  /** The text without code fence lines, and with each run of white space as one space. */
  words: string;
  /** The text without fence lines or white space. Two texts with equal keys say the same. */
  key: string;
}

// Cutting a reply into chunks closes and reopens code fences, so fence lines are not compared.
const FENCE_LINE = /^```[\w+#-]*\r?$/gm;

export function comparable(text: string, index: number): Comparable {
  const bare = text.replace(FENCE_LINE, "").trim() || text;
  return { index, words: bare.replace(/\s+/g, " "), key: withoutSpacing(bare) };
}

const WITHIN_WORD = /^[\p{L}\p{N}\p{M}](?:[\p{L}\p{N}\p{M}_]|[.,:'’-][\p{L}\p{N}])/u;

/**
 * Whether a word ends after `keyLength` characters of the key. Without this check, "Yesterday"
 * would count as "Yes" with more text, and "4.5" as "4" with more text.
 */
function hasWordBreakAt({ words }: Comparable, keyLength: number): boolean {
  let at = 0;
  for (let left = keyLength; left > 0; at++) if (words[at] !== " ") left--;
  return !WITHIN_WORD.test(words.slice(at - 1, at + 2));
}

function firstAfter(pieces: readonly Comparable[], index: number): number {
  let [low, high] = [0, pieces.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((pieces[middle]?.index ?? 0) > index) high = middle;
    else low = middle + 1;
  }
  return low;
}

export interface PieceRules<T> {
  /** Whether a piece may be used in a match. */
  usable(piece: T): boolean;
  /** Whether a piece may end a match although its text goes on past the end of the whole. */
  mayOverrun?(piece: T): boolean;
}

const STEPS_PER_CHARACTER = 16;
const STEPS_PER_WHOLE = 1024;
const MOST_MISSES = 32;

/**
 * Finds pieces that, joined in their order, make up `whole`, trying the nearest first. The search
 * has a budget in proportion to the length of `whole`, so that reading a turn takes linear time.
 * When the budget runs out, nothing is found, and the caller keeps the text.
 */
export function findPieces<T extends Comparable>(
  whole: Comparable,
  pieces: readonly T[],
  { usable, mayOverrun }: PieceRules<T>,
): T[] | undefined {
  const { key } = whole;
  let budget = STEPS_PER_WHOLE + STEPS_PER_CHARACTER * key.length;

  function fits(piece: T | undefined, offset: number): piece is T {
    budget--;
    if (!piece || piece.index === whole.index || !usable(piece)) return false;
    const rest = key.length - offset;
    if (piece.key.length > rest && !mayOverrun?.(piece)) return false;
    const length = Math.min(rest, piece.key.length);
    let same = 0;
    while (same < length && piece.key[same] === key[offset + same]) same++;
    budget -= same;
    return same === length && (piece.key.length <= rest || hasWordBreakAt(piece, rest));
  }

  function matchFrom(start: number): T[] | undefined {
    const run: T[] = [];
    let offset = 0;
    // Misses are limited so that one wrong starting piece cannot use up the whole budget.
    for (
      let at = start, misses = 0;
      at < pieces.length && misses < MOST_MISSES && budget > 0;
      at++
    ) {
      const piece = pieces[at];
      if (fits(piece, offset)) {
        run.push(piece);
        offset += piece.key.length;
        if (offset >= key.length) return run;
        misses = 0;
      } else if (at === start) break;
      else misses++;
    }
    return undefined;
  }

  const near = firstAfter(pieces, whole.index);
  const reach = Math.max(near, pieces.length - near);
  for (let distance = 0; distance < reach && budget > 0; distance++) {
    const run = matchFrom(near + distance) ?? matchFrom(near - distance - 1);
    if (run) return run;
  }
  return undefined;
}

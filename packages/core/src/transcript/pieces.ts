import { withoutSpacing } from "../delivery/visible.js";

/** A text, prepared for comparison. */
export interface Comparable {
  /** Its place in the turn. */
  index: number;
  /** The text without fence lines, single-spaced. Most turns never ask for it. */
  words(): string;
  /** Equal for texts that say the same. */
  key: string;
}

// Chunking closes and reopens a code fence, so fence lines say nothing.
const FENCE_LINE = /^```[\w+#-]*\r?$/gm;

export function comparable(text: string, index: number): Comparable {
  const bare = (text.includes("```") && text.replace(FENCE_LINE, "").trim()) || text;
  let spaced: string | undefined;
  const words = (): string => {
    spaced ??= bare.replace(/\s+/g, " ");
    return spaced;
  };
  return { index, words, key: withoutSpacing(bare) };
}

const WITHIN_WORD = /^[\p{L}\p{N}\p{M}](?:[\p{L}\p{N}\p{M}_]|[.,:'’-][\p{L}\p{N}])/u;

/** "Yesterday" does not extend "Yes", nor "4.5" "4". */
function breaksAfter(piece: Comparable, keyLength: number): boolean {
  const words = piece.words();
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
  /** Whether a piece may take part. */
  usable(piece: T): boolean;
  /** Whether a piece may come last and go on past the end of the whole. */
  mayOverrun?(piece: T): boolean;
}

const STEPS_PER_CHARACTER = 16;
const STEPS_PER_WHOLE = 1024;

/**
 * Pieces that, joined in their order, make up `whole`; the nearest are tried first. The search has a
 * budget in proportion to `whole`, which keeps a turn linear. When it runs out, the text is kept.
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
    return same === length && (piece.key.length <= rest || breaksAfter(piece, rest));
  }

  function matchFrom(start: number): T[] | undefined {
    const run: T[] = [];
    let offset = 0;
    // One false start must not use up the budget of all the others.
    for (let at = start, misses = 0; at < pieces.length && misses < 32 && budget > 0; at++) {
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

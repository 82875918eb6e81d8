import type { SpokenLine } from "../ports/hook.js";
import { dateCloseness, periodOf } from "./dates.js";
import { indexWords } from "./words.js";

/** For each term of a query, maps the words that match the term to their weights. */
export type Weights = readonly ReadonlyMap<string, number>[];

/** A line with its own rating, before its neighbours are considered. */
export interface Rated extends SpokenLine {
  seq: number;
  /** The line's weight for each term of the query, or 0 where the line lacks the term. */
  terms: number[];
  /** The factor on the line's score, above 1 if the query names the line's speaker or date. */
  boost: number;
  /** True if the store's own ranking matched the line, whichever terms the line has. */
  matched?: boolean;
}

const SPEAKER_BOOST = 1;
const DATE_BOOST = 4;
/** A line with more distinct words than this matches by chance more often, and so counts less. */
const USUAL_WORDS = 30;
const LENGTH_EXPONENT = -0.15;
/** The share of a line's weights that a neighbour gets, at a distance of one line and of two. */
const NEIGHBOUR_SHARES = [0.7, 0.55];
export const NEIGHBOURS: number = NEIGHBOUR_SHARES.length;
/** When a line and its neighbour both have a term, this share of the smaller weight is added. */
const REPEAT_SHARE = 0.3;
/**
 * A line that scores under this share of the best score is left out, to save the model's tokens.
 */
const LEAST_SHARE = 0.15;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

const termsIn = (words: readonly string[], weights: Weights): number[] =>
  weights.map((forms) => words.reduce((most, word) => Math.max(most, forms.get(word) ?? 0), 0));

const brevityOf = (words: readonly string[]): number =>
  Math.max(1, words.length / USUAL_WORDS) ** LENGTH_EXPONENT;

/** The score of a text that has no speaker, time or neighbours. */
export function textScore(text: string, weights: Weights): number {
  const words = indexWords(text);
  return sum(termsIn(words, weights)) * brevityOf(words);
}

export function createRater(
  query: string,
  weights: Weights,
  timeZone: string,
): (line: SpokenLine, seq: number) => Rated {
  const period = periodOf(query);
  const asked = new Set(indexWords(query));
  return (line, seq) => {
    const [name, words] = [indexWords(line.speaker ?? ""), indexWords(line.text)];
    const brevity = brevityOf(words);
    const speaker = name.some((word) => asked.has(word)) ? SPEAKER_BOOST : 0;
    const date = period ? DATE_BOOST * dateCloseness(period, line.at, timeZone) : 0;
    const terms = termsIn(name.concat(words), weights).map((weight) => weight * brevity);
    return { ...line, seq, terms, boost: (1 + speaker) * (1 + date) };
  };
}

export const ownScore = ({ terms, boost, matched }: Rated): number =>
  (sum(terms) + (matched ? 1 : 0)) * boost;

/**
 * Returns the lines worth showing, best first. A passage is a run of consecutive lines in the chat.
 * Neighbouring lines share their terms, because an answer seldom repeats the words of its question.
 */
export function rank(
  passages: readonly (readonly Rated[])[],
  leastShare: number = LEAST_SHARE,
): Rated[] {
  const fromNeighbours = new Map<Rated, number[]>();
  for (const passage of passages) {
    for (const [at, line] of passage.entries()) {
      const offered = (term: number): number[] =>
        passage.map(
          ({ terms }, from) =>
            (NEIGHBOUR_SHARES[Math.abs(at - from) - 1] ?? 0) * (terms[term] ?? 0),
        );
      const most = fromNeighbours.get(line) ?? line.terms.map(() => 0);
      fromNeighbours.set(
        line,
        most.map((weight, term) => Math.max(weight, ...offered(term))),
      );
    }
  }
  const scored = [...fromNeighbours]
    .map(([line, near]) => {
      const terms = near.map((borrowed, term) => {
        const own = line.terms[term] ?? 0;
        return Math.max(own, borrowed) + REPEAT_SHARE * Math.min(own, borrowed);
      });
      return { line, score: ownScore({ ...line, terms }) };
    })
    .sort((a, b) => b.score - a.score || b.line.seq - a.line.seq);
  const least = (scored[0]?.score ?? 0) * leastShare;
  return scored.filter(({ score }) => score > least).map(({ line }) => line);
}

/** Up to 200 characters, cut at a space where there is one. */
const PIECE = /.{1,200}(?:\s|$)|.{1,200}/gsu;

/** Shortens a long text to the piece that matches best, with one piece before and one after. */
export function excerpt(text: string, weights: Weights): string {
  const pieces = text.match(PIECE) ?? [];
  if (pieces.length <= 3) return text;
  const words = pieces.map(indexWords);
  const scores = words.map((own, at) => {
    const around = words.slice(Math.max(0, at - 1), at + 2).flat();
    return sum(termsIn(own, weights)) + sum(termsIn(around, weights));
  });
  const best = scores.indexOf(scores.reduce((a, b) => Math.max(a, b)));
  const start = Math.max(0, Math.min(best - 1, pieces.length - 3));
  const shown = pieces.slice(start, start + 3).join("");
  return `${start > 0 ? "…" : ""}${shown.trim()}${start + 3 < pieces.length ? "…" : ""}`;
}

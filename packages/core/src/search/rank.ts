import type { SpokenLine } from "../ports/hook.js";
import { fit, periodOf } from "./dates.js";
import { indexWords } from "./words.js";

/** For each term of a query, the words that count as it, and what each weighs. */
export type Weights = readonly ReadonlyMap<string, number>[];

/** A line, with what it earns by itself. */
export interface Rated extends SpokenLine {
  seq: number;
  /** What it has of each term. */
  terms: number[];
  /** Multiplies its score, if the query names its speaker or its date. */
  boost: number;
  /** It is a match by a store's own ranking, whatever terms it has. */
  matched?: boolean;
}

const SPEAKER_BOOST = 1;
const DATE_BOOST = 4;
/** A line with more distinct words than this matches by chance more often, and so counts less. */
const USUAL_WORDS = 30;
const LENGTH_EXPONENT = -0.15;
/** The share of a line's terms that goes to the next line on each side, and to the one past it. */
const LIFTS = [0.7, 0.55];
export const NEIGHBOURS: number = LIFTS.length;
/** What a term adds when both a line and its neighbour have it. */
const REPEAT_SHARE = 0.3;
/** A line under this share of the best score is not worth its tokens. */
const LEAST_SHARE = 0.15;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

const termsIn = (words: readonly string[], weights: Weights): number[] =>
  weights.map((forms) => words.reduce((most, word) => Math.max(most, forms.get(word) ?? 0), 0));

export function createRater(
  query: string,
  weights: Weights,
  timeZone: string,
): (line: SpokenLine, seq: number) => Rated {
  const period = periodOf(query);
  const asked = new Set(indexWords(query));
  return (line, seq) => {
    const [name, words] = [indexWords(line.speaker ?? ""), indexWords(line.text)];
    const brevity = Math.max(1, words.length / USUAL_WORDS) ** LENGTH_EXPONENT;
    const speaker = name.some((word) => asked.has(word)) ? SPEAKER_BOOST : 0;
    const date = period ? DATE_BOOST * fit(period, line.at, timeZone) : 0;
    const terms = termsIn(name.concat(words), weights).map((weight) => weight * brevity);
    return { ...line, seq, terms, boost: (1 + speaker) * (1 + date) };
  };
}

export const ownScore = ({ terms, boost, matched }: Rated): number =>
  (sum(terms) + (matched ? 1 : 0)) * boost;

/**
 * The lines worth showing, best first. A passage is lines that follow each other in the chat. They
 * share their terms, because an answer seldom repeats the words of its question.
 */
export function rank(passages: readonly (readonly Rated[])[]): Rated[] {
  const borrowed = new Map<Rated, number[]>();
  for (const passage of passages) {
    for (const [at, line] of passage.entries()) {
      const lifted = (term: number): number[] =>
        passage.map(
          ({ terms }, from) => (LIFTS[Math.abs(at - from) - 1] ?? 0) * (terms[term] ?? 0),
        );
      const most = borrowed.get(line) ?? line.terms.map(() => 0);
      borrowed.set(
        line,
        most.map((weight, term) => Math.max(weight, ...lifted(term))),
      );
    }
  }
  const scored = [...borrowed]
    .map(([line, near]) => {
      const terms = near.map((theirs, term) => {
        const own = line.terms[term] ?? 0;
        return Math.max(own, theirs) + REPEAT_SHARE * Math.min(own, theirs);
      });
      return { line, score: ownScore({ ...line, terms }) };
    })
    .sort((a, b) => b.score - a.score || b.line.seq - a.line.seq);
  const least = (scored[0]?.score ?? 0) * LEAST_SHARE;
  return scored.filter(({ score }) => score > least).map(({ line }) => line);
}

/** Up to 200 characters, cut at a space where there is one. */
const PIECE = /.{1,200}(?:\s|$)|.{1,200}/gsu;

/** Of a long text, the piece that matches best, with the one before and the one after it. */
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

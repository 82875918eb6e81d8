import type { SpokenLine } from "../../ports/hook.js";
import type { Search } from "../../ports/store.js";
import { monthWord, type Period, periodOf } from "../../search/dates.js";
import {
  createRater,
  NEIGHBOURS,
  ownScore,
  type Rated,
  rank,
  type Weights,
} from "../../search/rank.js";
import { queryWords } from "../../search/words.js";
import type { Searchable } from "../kernel/tool.js";
import { isInSpan, type Span, toLines } from "./lines.js";
import { readRevised } from "./revise.js";
import { SPOKEN_TYPES, spokenText } from "./spoken-text.js";
import { isTalk, mayHoldData, sourceSeq, type Talk, talkReader } from "./talk.js";

/** The part of a conversation that may be shown. */
export interface Past extends Searchable<{ revisions: number }> {
  span: Span;
  /** Every entry in the span has a `seq` below this one. */
  before: number;
  /** Narrows the span further. */
  admits?(entry: Talk): boolean;
}

interface Matches extends Past {
  found: Talk[];
  /** The weights of the query's terms, or `undefined` if the store ranks matches by itself. */
  weights: Weights | undefined;
}

const MOST_MATCHES = 100;
const MOST_DATED = 40;
/** Only this many matches are read with their neighbours, since each costs two reads. */
const MOST_PASSAGES = 16;

const startOf = ({ from }: Span): number => Math.min(from.heard, from.said);

/** A file of the present turn is searched too, because the model is not shown a long one. */
const isSearched = (entry: Talk, span: Span): boolean =>
  entry.type === "passage" ? entry.message > span.from.heard : isInSpan(entry, span);

function linesOf(entry: Talk): SpokenLine[] {
  if (entry.type === "imported") return [entry];
  if (entry.type === "passage") {
    const { name, sender, text, at } = entry;
    return [{ role: "user", speaker: `${name} (a file from ${sender.name})`, text, at }];
  }
  if (mayHoldData(entry)) return toLines([{ ...entry, data: spokenText(entry) }]);
  if (entry.type !== "transcribed") return toLines([entry]);
  return [{ role: "user", speaker: entry.sender.name, text: entry.text, at: entry.at }];
}

async function match(
  past: Past,
  terms: readonly string[],
  period: Period | undefined,
): Promise<Matches> {
  let weights: Weights | undefined;
  const range = { after: startOf(past.span), before: past.before };
  const search = async (query: Search): Promise<Talk[]> =>
    (await past.search(query)).filter(isTalk);
  const found = await search({
    ...range,
    terms,
    limit: MOST_MATCHES,
    onWeights(given: Weights): void {
      weights = given;
    },
  });
  // A store prefers the newest of equal matches, so the month that the query names may have been
  // cut off. That month gets a search of its own.
  if (weights && period?.month && found.length === MOST_MATCHES) {
    const month = monthWord(period.month, period.year);
    const dated = await search({ ...range, terms: [month, ...terms], limit: MOST_DATED });
    found.push(...dated.filter(({ seq }) => !found.some((entry) => entry.seq === seq)));
  }
  return { ...past, found, weights };
}

/** Merges the conversations' weights, so that a match in a short one does not count less. */
function sharedWeights(terms: readonly string[], all: readonly Matches[]): Weights {
  return queryWords(terms).map((word, term) => {
    const forms = all.flatMap(({ weights }) => [...(weights?.[term] ?? [[word, 1] as const])]);
    return new Map(forms.sort((a, b) => a[1] - b[1]));
  });
}

/**
 * Returns each match as a passage of one line, and the best matches also with their neighbouring
 * lines. Edits and deletions are applied.
 */
async function passagesOf(
  { state, read: readAny, span, before, admits, found, weights }: Matches,
  rate: (line: SpokenLine, entry: Talk) => Rated,
): Promise<Rated[][]> {
  const read = talkReader(readAny);
  // Passages overlap, and `rank` compares lines by identity, so each entry is rated only once.
  const known = new Map<number, Rated[]>();
  function rated(entry: Talk): Rated[] {
    const lines = known.get(entry.seq) ?? linesOf(entry).map((line) => rate(line, entry));
    known.set(entry.seq, lines);
    return lines;
  }
  async function asShownNow(entries: Talk[]): Promise<Rated[]> {
    const inSpan = entries.filter((entry) => isSearched(entry, span) && admits?.(entry) !== false);
    return (await readRevised(inSpan, state, read)).flatMap(rated);
  }
  async function around({ seq }: Rated): Promise<Talk[]> {
    const near = { after: startOf(span), before, types: SPOKEN_TYPES, limit: NEIGHBOURS };
    const [earlier, later] = await Promise.all([
      read({ ...near, before: seq, newestFirst: true }),
      read({ ...near, after: seq }),
    ]);
    return [...earlier.toReversed(), ...found.filter((entry) => entry.seq === seq), ...later];
  }

  const matches = await asShownNow(found);
  // A store that ranks by itself may match a line that has none of the query's words.
  if (!weights) for (const line of matches) line.matched = true;
  const best = matches.toSorted((a, b) => ownScore(b) - ownScore(a)).slice(0, MOST_PASSAGES);
  const passages = [...(await Promise.all(best.map(around))), ...found.map((entry) => [entry])];
  // All passages are revised in one call, so that a message and its edit become one line.
  const shown = new Map((await asShownNow(passages.flat())).map((line) => [line.seq, line]));
  return passages.map((entries) => entries.flatMap(({ seq }) => shown.get(seq) ?? []));
}

/** Where a line comes from: an index into `pasts`, and the `seq` of the message or the reply. */
interface Source {
  past: number;
  seq: number;
  /** The line is outside data, and must be shown as that. */
  isData: boolean;
}

interface Query {
  /** The words as they were written, which may name a speaker or a date. */
  text: string;
  terms: readonly string[];
  timeZone: string;
  /** A line that scores under this share of the best score is left out. */
  leastShare?: number;
}

export interface Found {
  /** The lines worth showing, best first, and the weights that they were rated by. */
  lines: Rated[];
  weights: Weights;
  /** Every line that was rated. */
  sources: ReadonlyMap<Rated, Source>;
}

/** Finds the lines of `pasts` that answer a query. */
export async function findLines(
  { text, terms, timeZone, leastShare }: Query,
  pasts: readonly Past[],
): Promise<Found> {
  const period = periodOf(text);
  const all = await Promise.all(pasts.map((past) => match(past, terms, period)));
  const weights = sharedWeights(terms, all);
  const rate = createRater(text, weights, timeZone);
  const sources = new Map<Rated, Source>();
  const passages = await Promise.all(
    all.map((matches, past) =>
      passagesOf(matches, (line, entry) => {
        const rated = rate(line, entry.seq);
        sources.set(rated, { past, seq: sourceSeq(entry), isData: mayHoldData(entry) });
        return rated;
      }),
    ),
  );
  return { lines: rank(passages.flat(), leastShare), weights, sources };
}

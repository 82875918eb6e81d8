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
import { queryWords, searchTerms } from "../../search/words.js";
import type { Read } from "../kernel/entry.js";
import type { Searchable } from "../kernel/tool.js";
import { isInSpan, type Span, toLines } from "./lines.js";
import { readRevised } from "./revise.js";
import { SPOKEN_TYPES } from "./spoken-text.js";
import { isTalk, type Talk, talkReader } from "./talk.js";

/** The part of a conversation that may be shown. */
export interface Past extends Searchable<{ revisions: number }> {
  span: Span;
  /** Nothing at or past this `seq` is in the span. */
  before: number;
}

interface Matches extends Past {
  found: Talk[];
  /** Absent if the store has a ranking of its own. */
  weights: Weights | undefined;
}

const MOST_MATCHES = 100;
const MOST_DATED = 40;
/** The best matches are read with their neighbours, at two reads each. */
const MOST_PASSAGES = 16;

const startOf = ({ from }: Span): number => Math.min(from.heard, from.said);

function linesOf(entry: Talk): SpokenLine[] {
  if (entry.type === "imported") return [entry];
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
  // A store prefers the newest of equal matches, so those of the month that is named may be cut off.
  if (weights && period?.month && found.length === MOST_MATCHES) {
    const month = monthWord(period.month, period.year);
    const dated = await search({ ...range, terms: [month, ...terms], limit: MOST_DATED });
    found.push(...dated.filter(({ seq }) => !found.some((entry) => entry.seq === seq)));
  }
  return { ...past, found, weights };
}

/** One scale for all conversations, so that a short one's matches do not count less. */
function sharedWeights(terms: readonly string[], all: readonly Matches[]): Weights {
  return queryWords(terms).map((word, term) => {
    const forms = all.flatMap(({ weights }) => [...(weights?.[term] ?? [[word, 1] as const])]);
    return new Map(forms.sort((a, b) => a[1] - b[1]));
  });
}

/** Each match, and the best ones among their neighbours, as the chat shows them now. */
async function passagesOf(
  { state, read: readAny, span, before, found, weights }: Matches,
  rate: (line: SpokenLine, seq: number) => Rated,
): Promise<Rated[][]> {
  const read = talkReader(readAny);
  let revisions: Promise<Talk[]> | undefined;
  const readOnce: Read<Talk> = ({ types }) => (revisions ??= read({ types, after: startOf(span) }));
  // Passages overlap, and `rank` knows a line by its identity.
  const known = new Map<number, Rated[]>();
  function rated(entry: Talk): Rated[] {
    const lines = known.get(entry.seq) ?? linesOf(entry).map((line) => rate(line, entry.seq));
    known.set(entry.seq, lines);
    return lines;
  }
  async function present(entries: Talk[]): Promise<Rated[]> {
    const inSpan = entries.filter((entry) => isInSpan(entry, span));
    return (await readRevised(inSpan, state, readOnce)).flatMap(rated);
  }
  async function around({ seq }: Rated): Promise<Talk[]> {
    const near = { after: startOf(span), before, types: SPOKEN_TYPES, limit: NEIGHBOURS };
    const [earlier, later] = await Promise.all([
      read({ ...near, before: seq, newestFirst: true }),
      read({ ...near, after: seq }),
    ]);
    return [...earlier.toReversed(), ...found.filter((entry) => entry.seq === seq), ...later];
  }

  const matches = await present(found);
  // A store's own ranking may see a match where none of the query's words is.
  if (!weights) for (const line of matches) line.matched = true;
  const best = matches.toSorted((a, b) => ownScore(b) - ownScore(a)).slice(0, MOST_PASSAGES);
  const passages = [...(await Promise.all(best.map(around))), ...found.map((entry) => [entry])];
  // Revised together, a message and its edit are one line.
  const shown = new Map((await present(passages.flat())).map((line) => [line.seq, line]));
  return passages.map((entries) => entries.flatMap(({ seq }) => shown.get(seq) ?? []));
}

/** The lines of `pasts` that answer `query`, best first, and the weights that they were rated by. */
export async function findLines(
  query: string,
  pasts: readonly Past[],
  timeZone: string,
): Promise<{ lines: Rated[]; weights: Weights }> {
  const terms = [...new Set(searchTerms(query))];
  const period = periodOf(query);
  const all = await Promise.all(pasts.map((past) => match(past, terms, period)));
  const weights = sharedWeights(terms, all);
  const rate = createRater(query, weights, timeZone);
  const passages = await Promise.all(all.map((matches) => passagesOf(matches, rate)));
  return { lines: rank(passages.flat()), weights };
}

import { isInSpan, type Line, type Span, spanRange, toLines } from "../history/lines.js";
import { revise } from "../history/revise.js";
import { type Talk, talkReader } from "../history/talk.js";
import type { Read } from "../kernel/entry.js";
import { isInAny, type Stretch } from "./holdings.js";
import type { Session } from "./state.js";

/** What a CLI session lacks for a turn. For a new session that is a recap of everything. */
export interface Gap extends Span {
  /** The turn's own requests, which go in whatever their size. */
  requests: readonly number[];
  /** The messages past `upTo` that steered the turn. They go in whatever their size too. */
  steered: readonly number[];
  /** The messages that the session has already, because they steered an earlier turn. */
  known: readonly number[];
  excluded: Session["excluded"];
  /** The talk of other sessions, which lies between the stretches of a resumed one. */
  skipped?: readonly Span[];
  /** The agent's session, which has all that was said in it at a terminal. */
  sessionId?: string | undefined;
  budgetChars: number;
  /** The last message and its answer go in whatever the budget, up to this size each. */
  lastExchangeChars?: number;
}

export interface CatchUp {
  /** In order: those before the turn's first request, and those from it on. */
  earlier: Line[];
  current: Line[];
  /** Set for a turn that library code started. */
  instruction?: string | undefined;
  leftOut: number;
  /** Reading further back would add nothing. */
  full: boolean;
}

/** About what the tag around a line adds. */
const FRAME_CHARS = 80;

const isExcluded = ({ type, seq }: Talk, { excluded }: Gap): boolean =>
  type === "message" && isInAny(excluded, seq);

/** Whether an entry is one of these messages, or the transcript of one. */
const isAmong = (entry: Talk, seqs: readonly number[]): boolean =>
  seqs.includes(entry.type === "transcribed" ? entry.message : entry.seq);

const isSkipped = (entry: Talk, { skipped = [] }: Gap): boolean =>
  skipped.some((span) => isInSpan(entry, span));

const wasSaidAtDesk = (entry: Talk, { sessionId }: Gap): boolean =>
  entry.type === "desk-said" && entry.sessionId === sessionId;

/** How many messages and replies of its own session the gap has. */
function sizeOf({ from, upTo, skipped = [] }: Gap): number {
  const others = skipped.filter((span) => span.from.said >= from.said);
  return others.reduce(
    (size, it) => size - (it.upTo.count - it.from.count),
    upTo.count - from.count,
  );
}

const isLacking = (entry: Talk, gap: Gap): boolean =>
  isAmong(entry, gap.steered) ||
  (isInSpan(entry, gap) &&
    !isSkipped(entry, gap) &&
    !isExcluded(entry, gap) &&
    !isAmong(entry, gap.known) &&
    !wasSaidAtDesk(entry, gap));

/** Picks whole messages from the newest back, until the budget is spent. */
function catchUp(newestFirst: readonly Talk[], gap: Gap): CatchUp {
  const entries = newestFirst.filter((entry) => isLacking(entry, gap));
  const first = gap.requests[0] ?? Infinity;
  const earlier: Line[] = [];
  const current: Line[] = [];
  let room = gap.budgetChars;
  let spent = false;
  // The count of what is missing takes in deleted messages, which are nothing to speak of.
  let isCut = newestFirst.some((entry) => isInSpan(entry, gap) && isExcluded(entry, gap));
  let told = gap.known.filter((seq) => seq > gap.from.heard && seq <= gap.upTo.heard).length;
  told += newestFirst.filter((entry) => isInSpan(entry, gap) && wasSaidAtDesk(entry, gap)).length;
  for (const line of toLines(revise(entries.toReversed(), newestFirst)).reverse()) {
    const steers = line.items.some(({ seq }) => gap.steered.includes(seq));
    const asks = steers || [line, ...line.items].some(({ seq }) => gap.requests.includes(seq));
    const cost = line.text.length + FRAME_CHARS;
    const isLastExchange = earlier.length < 2 && cost <= (gap.lastExchangeChars ?? 0);
    if (isLastExchange) room -= cost;
    else if (!asks) {
      // One message that could never fit must not cost all that came before it.
      isCut ||= cost > room;
      if (cost > gap.budgetChars) continue;
      spent ||= cost > room;
      if (spent) continue;
      room -= cost;
    }
    (asks || (line.role === "user" && !line.atDesk && line.seq > first) ? current : earlier).push(
      line,
    );
    told += line.edited || steers ? 0 : Math.max(1, line.items.length);
  }
  const prompt = entries.find(({ seq }) => seq === first);
  return {
    earlier: earlier.reverse(),
    current: current.reverse(),
    instruction: prompt?.type === "prompt" ? prompt.text : undefined,
    leftOut: isCut ? Math.max(0, sizeOf(gap) - told) : 0,
    full: spent && (prompt !== undefined || gap.requests.length === 0),
  };
}

/** The talk of a gap that comes before the first line that is told, if any was left out. */
export function omittedBy({ earlier, leftOut }: CatchUp, gap: Gap): Stretch[] {
  if (leftOut === 0) return [];
  const end = gap.requests[0] ?? Math.max(gap.upTo.heard, gap.upTo.said) + 1;
  const after = Math.max(gap.from.heard, gap.from.said);
  return [{ after, upTo: Math.min(end, ...earlier.map(({ seq }) => seq)) - 1 }];
}

/** Reads back from the end of the journal, only as far as the budget reaches. */
export async function readGap(gap: Gap, read: Read): Promise<CatchUp> {
  let entries: Talk[] = [];
  for (let limit = 100; ; limit *= 4) {
    const before = entries.at(-1)?.seq;
    const page = await talkReader(read)({ ...spanRange(gap), before, limit, newestFirst: true });
    entries = entries.concat(page);
    const result = catchUp(entries, gap);
    if (result.full || page.length < limit) return result;
  }
}

import type { Entry } from "../journal/entries.js";
import { isInSpan, type Line, type Span, toLines } from "../journal/lines.js";
import type { Session } from "../journal/state.js";

/** What a CLI session lacks for a turn. For a new session that is a recap of everything. */
export interface Gap extends Span {
  /** The turn's own requests, which go in whatever their size. */
  requests: readonly number[];
  shunned: Session["shunned"];
  budgetChars: number;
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

const isShunned = ({ type, seq }: Entry, { shunned }: Gap): boolean =>
  type === "message" && shunned.some(({ after, upTo }) => seq > after && seq <= upTo);

/** Picks whole messages from the newest back, until the budget is spent. */
export function catchUp(newestFirst: readonly Entry[], gap: Gap): CatchUp {
  const entries = newestFirst.filter((entry) => isInSpan(entry, gap) && !isShunned(entry, gap));
  const first = gap.requests[0] ?? 0;
  const earlier: Line[] = [];
  const current: Line[] = [];
  let room = gap.budgetChars;
  let spent = false;
  let included = 0;
  for (const line of toLines(entries.toReversed()).reverse()) {
    const asks = line.items.some(({ seq }) => gap.requests.includes(seq));
    if (!asks) {
      const cost = line.text.length + FRAME_CHARS;
      // One message that could never fit must not cost all that came before it.
      if (cost > gap.budgetChars) continue;
      spent ||= cost > room;
      if (spent) continue;
      room -= cost;
    }
    (asks || (line.role === "user" && line.seq > first) ? current : earlier).push(line);
    included += Math.max(1, line.items.length);
  }
  const prompt = entries.find(({ seq }) => seq === first);
  return {
    earlier: earlier.reverse(),
    current: current.reverse(),
    instruction: prompt?.type === "prompt" ? prompt.text : undefined,
    leftOut: Math.max(0, gap.upTo.count - gap.from.count - included),
    full: spent && prompt !== undefined,
  };
}

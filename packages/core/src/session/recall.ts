import * as z from "zod";
import type { Entry } from "../journal/entries.js";
import { isInSpan, type Span, toLines } from "../journal/lines.js";
import { searchTerms } from "../journal/search.js";
import type { State, Turn } from "../journal/state.js";
import type { SpokenLine } from "../ports/hook.js";
import type { Tool, ToolResult } from "../ports/runner.js";
import type { Search } from "../ports/store.js";
import { frameLine } from "../prompt/frame-line.js";

export const RECALL_TOOL: Tool = {
  name: "recall",
  description:
    "Search what was said earlier in this conversation, past sessions included. Use it before you say that you do not remember.",
  inputSchema: {
    type: "object",
    properties: { query: { type: "string", description: "A few distinctive words." } },
    required: ["query"],
  },
};

const inputSchema = z.object({ query: z.string() });
const MOST_TERMS = 24;
const MOST_MATCHES = 10;
const EXCERPT_CHARS = 600;

export type RecallPlan =
  { action: "search"; search: Search; span: Span } | { action: "answer"; result: ToolResult };

/** The search covers what came before this turn, and nothing that is withheld. */
export function planRecall(state: State, turn: Turn, input: unknown): RecallPlan {
  const query = inputSchema.safeParse(input).data?.query ?? "";
  const terms = [...new Set(searchTerms(query))].slice(0, MOST_TERMS);
  if (terms.length === 0) {
    return { action: "answer", result: { text: "Give `query` at least one word.", isError: true } };
  }
  const from = state.withheldUpTo ?? { heard: 0, said: 0, count: 0 };
  // Room for the turn's own messages, which match well and are then left out.
  const limit = MOST_MATCHES + turn.requests.length;
  const search = { terms, after: Math.min(from.heard, from.said), before: turn.id, limit };
  return { action: "search", search, span: { from, upTo: turn.from } };
}

function excerpt(text: string, terms: readonly string[]): string {
  if (text.length <= EXCERPT_CHARS) return text;
  const lower = text.toLowerCase();
  const hits = terms.toSorted((a, b) => b.length - a.length).map((term) => lower.indexOf(term));
  const start = Math.max(0, (hits.find((at) => at >= 0) ?? 0) - EXCERPT_CHARS / 3);
  const end = start + EXCERPT_CHARS;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

export function recallResult(
  found: readonly Entry[],
  { search, span }: { search: Search; span: Span },
  timeZone: string,
): ToolResult {
  const lines = found
    .filter((entry) => isInSpan(entry, span))
    .slice(0, MOST_MATCHES)
    .toSorted((a, b) => a.seq - b.seq)
    .flatMap((entry): SpokenLine[] =>
      entry.type === "transcribed"
        ? [{ role: "user", speaker: entry.sender.name, text: entry.text, at: entry.at }]
        : toLines([entry]),
    )
    .map(({ role, speaker, at, text }) =>
      frameLine({ role, speaker, at, text: excerpt(text, search.terms) }, timeZone),
    );
  return { text: lines.length > 0 ? lines.join("\n") : "Nothing matches. Try other words." };
}

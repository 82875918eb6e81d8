import * as z from "zod";
import type { SpokenLine } from "../../ports/hook.js";
import type { Entry } from "../machine.js";
import { frameLine } from "../queue/frame-line.js";
import { isInSpan, toLines } from "../queue/lines.js";
import { searchTerms } from "../queue/search.js";
import { openTurn } from "../turn/state.js";
import { type ToolRow, toolError } from "./call.js";

const inputSchema = z.object({ query: z.string() });
const MOST_TERMS = 24;
const MOST_MATCHES = 10;
const EXCERPT_CHARS = 600;

function excerpt(text: string, terms: readonly string[]): string {
  if (text.length <= EXCERPT_CHARS) return text;
  const lower = text.toLowerCase();
  const hits = terms.toSorted((a, b) => b.length - a.length).map((term) => lower.indexOf(term));
  const start = Math.max(0, (hits.find((at) => at >= 0) ?? 0) - EXCERPT_CHARS / 3);
  const end = start + EXCERPT_CHARS;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

const linesOf = (entry: Entry): SpokenLine[] =>
  entry.type === "transcribed"
    ? [{ role: "user", speaker: entry.sender.name, text: entry.text, at: entry.at }]
    : toLines([entry]);

/** The search covers what came before this turn, and nothing that is withheld. */
export const recallTool: ToolRow = {
  name: "recall",
  description:
    "Search what was said earlier in this conversation, past sessions included. Use it before you say that you do not remember.",
  inputSchema: {
    type: "object",
    properties: { query: { type: "string", description: "A few distinctive words." } },
    required: ["query"],
  },
  async run(input, { state, situation, search }) {
    const query = inputSchema.safeParse(input).data?.query ?? "";
    const terms = [...new Set(searchTerms(query))].slice(0, MOST_TERMS);
    if (terms.length === 0) return toolError("Give `query` at least one word.");
    const turn = openTurn(state);
    const from = state.session.withheldUpTo ?? { heard: 0, said: 0, count: 0 };
    // Room for the turn's own messages, which match well and are then left out.
    const limit = MOST_MATCHES + turn.requests.length;
    const after = Math.min(from.heard, from.said);
    const lines = (await search({ terms, after, before: turn.id, limit }))
      .filter((entry) => isInSpan(entry, { from, upTo: turn.from }))
      .slice(0, MOST_MATCHES)
      .toSorted((a, b) => a.seq - b.seq)
      .flatMap(linesOf)
      .map(({ role, speaker, at, text }) =>
        frameLine({ role, speaker, at, text: excerpt(text, terms) }, situation.policy.timeZone),
      );
    return { text: lines.length > 0 ? lines.join("\n") : "Nothing matches. Try other words." };
  },
};

import * as z from "zod";
import { excerpt, type Rated, type Weights } from "../../search/rank.js";
import { searchTerms } from "../../search/words.js";
import { MINUTE } from "../../time.js";
import { findLines, type Past } from "../history/find.js";
import { frameLine } from "../history/frame-line.js";
import { type Searchable, type ToolRow, toolError } from "../kernel/tool.js";
import { markBefore } from "../queue/marks.js";
import { openTurn } from "../turn/state.js";
import type { Situation, State } from "./needs.js";

const inputSchema = z.object({ query: z.string() });
const QUERY_CHARS = 500;
const RESULT_CHARS = 6000;

/** What is not withheld and, in the conversation that asks, came before this turn. */
function pastOf(conversation: Searchable<State>, asks: boolean): Past {
  const { state } = conversation;
  const from = state.session.withheldUpTo ?? { heard: 0, said: 0, count: 0 };
  const turn = asks ? openTurn(state) : undefined;
  const upTo = turn?.from ?? markBefore(state, undefined);
  return { ...conversation, span: { from, upTo }, before: turn?.id ?? state.seq + 1 };
}

/** As many of the best lines as fit, in the order in which they were said. */
function show(lines: readonly Rated[], weights: Weights, timeZone: string): string {
  const shown: { minute: number; seq: number; text: string }[] = [];
  let room = RESULT_CHARS;
  for (const { seq, role, speaker, at, text: whole } of lines) {
    const text = frameLine({ role, speaker, at, text: excerpt(whole, weights) }, timeZone);
    if (text.length > room) break;
    shown.push({ minute: Math.floor(at / MINUTE), seq, text });
    room -= text.length + 1;
  }
  // A platform's clock and ours differ a little, so within a minute the journal knows better.
  return shown
    .sort((a, b) => a.minute - b.minute || a.seq - b.seq)
    .map(({ text }) => text)
    .join("\n");
}

export const recallTool: ToolRow<State, Situation> = {
  name: "recall",
  description:
    "Search what was said earlier in this conversation, past sessions included. Use it before you say that you do not remember.",
  inputSchema: {
    type: "object",
    properties: {
      query: {
        type: "string",
        description: "A few distinctive words. If known, add who and when (2026-03).",
      },
    },
    required: ["query"],
  },
  async run(input, { conversations, situation }) {
    const query = (inputSchema.safeParse(input).data?.query ?? "").slice(0, QUERY_CHARS);
    if (searchTerms(query).length === 0) return toolError("Give `query` at least one word.");
    const { timeZone } = situation.policy;
    const pasts = (await conversations()).map((one, place) => pastOf(one, place === 0));
    const { lines, weights } = await findLines(query, pasts, timeZone);
    return { text: show(lines, weights, timeZone) || "Nothing matches. Try other words." };
  },
};

import * as z from "zod";
import { excerpt, type Rated, type Weights } from "../../search/rank.js";
import { searchTerms } from "../../search/words.js";
import { MINUTE } from "../../time.js";
import { findLines, type Past, type Source } from "../history/find.js";
import { frameLine } from "../history/frame-line.js";
import { type Searchable, type ToolRow, toolError } from "../kernel/tool.js";
import { markBefore } from "../queue/marks.js";
import { openTurn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";

const inputSchema = z.object({ query: z.string() });
const QUERY_CHARS = 500;
const RESULT_CHARS = 6000;

/** What is not withheld and, in the conversation that asks, came before this turn. */
function pastOf(conversation: Searchable<State>, asks: boolean): Past {
  const { state } = conversation;
  const from = state.session.withheldUpTo ?? { heard: 0, said: 0, count: 0 };
  const turn = asks ? openTurn(state) : undefined;
  const upTo = turn?.from ?? markBefore(state, undefined);
  // The text of the turn's own files is journalled after the turn's start.
  const before = Math.max(turn?.id ?? state.seq + 1, (state.documents.at(-1)?.seq ?? 0) + 1);
  return { ...conversation, span: { from, upTo }, before };
}

interface Shown {
  line: Rated;
  text: string;
}

/** As many of the best lines as fit, in the order in which they were said. */
function fit(lines: readonly Rated[], weights: Weights, timeZone: string): Shown[] {
  const shown: Shown[] = [];
  let room = RESULT_CHARS;
  for (const line of lines) {
    const { role, speaker, at } = line;
    const text = frameLine({ role, speaker, at, text: excerpt(line.text, weights) }, timeZone);
    if (text.length > room) break;
    shown.push({ line, text });
    room -= text.length + 1;
  }
  // A platform's clock and ours differ a little, so within a minute the journal knows better.
  const minute = ({ line }: Shown): number => Math.floor(line.at / MINUTE);
  return shown.sort((a, b) => minute(a) - minute(b) || a.line.seq - b.line.seq);
}

/** Records what the session was shown, so that deleting one of those messages erases the session. */
function recalled(sources: readonly Source[], { now: at, joined }: Situation): NewEntry[] {
  return [undefined, ...joined.map((it) => it.conversation)].flatMap((conversation, past) => {
    const seqs = sources.filter((source) => source.past === past).map(({ seq }) => seq);
    return seqs.length > 0 ? [{ type: "recalled", at, conversation, seqs }] : [];
  });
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
  async run(input, { conversations, situation, commit }) {
    const query = (inputSchema.safeParse(input).data?.query ?? "").slice(0, QUERY_CHARS);
    if (searchTerms(query).length === 0) return toolError("Give `query` at least one word.");
    const { timeZone } = situation.policy;
    for (;;) {
      const pasts = (await conversations()).map((one, place) => pastOf(one, place === 0));
      const { lines, weights, sources } = await findLines(query, pasts, timeZone);
      const shown = fit(lines, weights, timeZone);
      const entries = recalled(
        shown.flatMap(({ line }) => sources.get(line) ?? []),
        situation,
      );
      // A message that was deleted during the search may be among the results.
      const { isCurrent } = await commit(({ revisions }) =>
        revisions === pasts[0]?.state.revisions ? { isCurrent: true, entries } : { entries: [] },
      );
      const text = shown.map((it) => it.text).join("\n");
      if (isCurrent) return { text: text || "Nothing matches. Try other words." };
    }
  },
};

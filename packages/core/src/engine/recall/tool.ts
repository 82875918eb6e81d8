import * as z from "zod";
import { searchTerms } from "../../search/words.js";
import { findLines } from "../history/find.js";
import { type ToolRow, toolError } from "../kernel/tool.js";
import type { Situation, State } from "./needs.js";
import { showLines } from "./show.js";

const inputSchema = z.object({ query: z.string() });
const QUERY_CHARS = 500;
const RESULT_CHARS = 6000;

export const recallTool: ToolRow<State, Situation> = {
  name: "recall",
  description:
    "Search this chat's earlier talk and files. Use it before you say that you do not remember.",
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
  async run(input, scope) {
    const text = (inputSchema.safeParse(input).data?.query ?? "").slice(0, QUERY_CHARS);
    const terms = [...new Set(searchTerms(text))];
    if (terms.length === 0) return toolError("Give `query` at least one word.");
    const query = { text, terms, timeZone: scope.situation.policy.timeZone };
    const lines = await showLines(scope, RESULT_CHARS, (pasts) => findLines(query, pasts));
    return { text: lines || "Nothing matches. Try other words." };
  },
};

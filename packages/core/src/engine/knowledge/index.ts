// The model's search of the operator's documents. The worker reads the folder, and `search/documents.ts`
// ranks its passages.

import * as z from "zod";
import { framed } from "../../prompt/markup.js";
import { searchTerms } from "../../search/words.js";
import { askersOf } from "../calls/record.js";
import type { Folds } from "../kernel/feature.js";
import { type ToolRow, toolError } from "../kernel/tool.js";
import { openTurn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";

export { entries, log } from "./entries.js";
export { settings } from "./settings.js";

/** The keys of the open turn's searches that found nothing. */
export const stateSchema = z.array(z.string());
export const initial = (): string[] => [];

export const fold: Folds<State, NewEntry> = {
  "search-missed": ({ knowledge }, { key }) => ({ knowledge: [...knowledge, key] }),
  "turn-ended": () => ({ knowledge: [] }),
};

const inputSchema = z.object({ query: z.string() });
const QUERY_CHARS = 500;
const MOST_PASSAGES = 5;

function missed(state: State, query: string, key: string, at: number): NewEntry[] {
  if (state.knowledge.includes(key)) return [];
  return [{ type: "search-missed", at, query, key, ...askersOf(openTurn(state)) }];
}

const searchTool: ToolRow<State, Situation> = {
  name: "search",
  setting: "knowledge",
  description:
    "Search the operator's documents. Use it before you answer a question that they may cover, and name the file that you rely on.",
  inputSchema: {
    type: "object",
    properties: {
      query: { type: "string", description: "A few distinctive words, as the documents put it." },
    },
    required: ["query"],
  },
  async run(input, { searchKnowledge, commit, key: keyOf }) {
    const query = (inputSchema.safeParse(input).data?.query ?? "").slice(0, QUERY_CHARS);
    if (searchTerms(query).length === 0) return toolError("Give `query` at least one word.");
    const passages = (await searchKnowledge(query))
      .slice(0, MOST_PASSAGES)
      .map(({ file, heading, text }) => framed("chat-file", { name: file, heading }, text));
    if (passages.length > 0) return { text: passages.join("\n") };
    const key = keyOf(query);
    await commit((state, { now }) => ({ entries: missed(state, query, key, now) }));
    return { text: "Nothing matches. Try other words, or say that the documents do not cover it." };
  },
};

export const tools: readonly ToolRow<State, Situation>[] = [searchTool];

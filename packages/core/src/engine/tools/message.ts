import * as z from "zod";
import { isAlreadySent } from "../../delivery/settle.js";
import { visibleText } from "../../delivery/visible.js";
import type { NewEntry, State } from "../machine.js";
import { turnReply } from "../outbox/replies.js";
import { openTurn } from "../turn/state.js";
import { type ToolRow, toolError } from "./call.js";

const inputSchema = z.object({ text: z.string(), final: z.unknown().optional() });

function send(state: State, text: string, final: boolean, now: number): NewEntry[] {
  const turn = openTurn(state);
  const isNew = text !== "" && !isAlreadySent(text, turn.sends);
  const entries: NewEntry[] = isNew ? [turnReply(turn, "tool", text, now)] : [];
  // A final call with nothing to show ends the run, but cannot stand in for an answer.
  if (final && (isNew || turn.sends.length > 0)) entries.push({ type: "finalized", at: now });
  return entries;
}

function outcome(text: string, entries: readonly NewEntry[]): string {
  if (entries.some((it) => it.type === "screened" && it.verdict === "withheld"))
    return "The operator's application withheld this. The chat did not get it.";
  if (entries.some(({ type }) => type === "reply")) return "Posted.";
  return text === "" ? "Nothing to post." : "The chat has this already.";
}

export const messageTool: ToolRow = {
  name: "message",
  description: "Post a message in the current chat.",
  inputSchema: {
    type: "object",
    properties: {
      text: { type: "string", description: "Markdown." },
      final: { type: "boolean", description: "True ends your turn. False for a progress update." },
    },
    required: ["text", "final"],
  },
  async run(input, { state, commit }) {
    const { data } = inputSchema.safeParse(input);
    if (!data) return toolError("Nothing was posted: `text` must be a string.");
    const final = data.final === true || data.final === "true";
    const text = visibleText(data.text);
    const { entries } = await commit((state, { now }) => ({
      entries: send(state, text, final, now),
    }));
    return { text: outcome(text, entries), endsRun: final || state.phase === "answered" };
  },
};

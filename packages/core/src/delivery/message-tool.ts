import * as z from "zod";
import type { NewEntry } from "../journal/entries.js";
import type { Turn } from "../journal/state.js";
import type { Tool, ToolResult } from "../ports/runner.js";
import { turnReply } from "./replies.js";
import { isAlreadySent } from "./settle.js";
import { visibleText } from "./visible.js";

export const MESSAGE_TOOL: Tool = {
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
};

// The CLI does not hold the model to the schema.
const inputSchema = z.object({ text: z.string(), final: z.unknown().optional() });

export interface MessageCall {
  entries: NewEntry[];
  result: ToolResult;
}

/** What a call of the `message` tool adds to the journal, and what the model is told. */
export function takeMessageCall(turn: Turn, input: unknown, now: number): MessageCall {
  const { data } = inputSchema.safeParse(input);
  if (!data) {
    return {
      entries: [],
      result: { text: "Nothing was posted: `text` must be a string.", isError: true },
    };
  }
  const text = visibleText(data.text);
  const isNew = text !== "" && !isAlreadySent(text, turn.sends);
  const entries: NewEntry[] = isNew ? [turnReply(turn, "tool", text, now)] : [];
  const final = data.final === true || data.final === "true";
  // A final call with nothing to show ends the run, but cannot stand in for an answer.
  if (final && (isNew || turn.sends.length > 0)) entries.push({ type: "finalized", at: now });
  const told = isNew ? "Posted." : text === "" ? "Nothing to post." : "The chat has this already.";
  return { entries, result: { text: told, endsRun: final || turn.final } };
}

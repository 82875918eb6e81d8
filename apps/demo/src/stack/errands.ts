import type { ModelBlock } from "@turnkeeper/testkit";

// What the scripted model can be asked to do with a tool.

export const REMINDER = "Reminder:";

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };
const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const DELAY = new RegExp(
  String.raw`\b(?:in|after) (\d{1,6}|an?|${NUMBERS.join("|")}) ?(s|sec|second|m|min|minute|h|hr|hour|d|day)s?\b`,
  "i",
);
const REMIND = /^.*?\b(?:remind me|reminder|ping me|wake me(?: up)?)\b/i;
const CHOOSE = /^.*?\b(?:ask me|(?:help|let) me (?:choose|pick|decide)|buttons)\b/i;

/** A call of a tool, or words to answer with. */
type Errand = ModelBlock | string | undefined;

function reminder(text: string): Errand {
  if (!REMIND.test(text)) return undefined;
  const [, count, unit = ""] = DELAY.exec(text.toLowerCase()) ?? [];
  if (count === undefined) {
    return /\b(remind me (to|at|on|in|tomorrow)|reminder)\b/i.test(text)
      ? "A script reads only delays. Try “Remind me in 20 seconds to stretch”."
      : undefined;
  }
  const amount = count.startsWith("a") ? 1 : Math.max(Number(count) || 0, NUMBERS.indexOf(count));
  const at = new Date(Date.now() + amount * (SECONDS[unit.charAt(0)] ?? 1) * 1000).toISOString();
  const what = text
    .replace(DELAY, "")
    .replace(REMIND, "")
    .replace(/^[\s,:]*(?:(?:to|about|that|of) )?|[\s.!?]+$/g, "");
  return {
    tool: "mcp__chat__schedule",
    input: { at, post: `${REMINDER} ${what || "it is time"}` },
  };
}

function choice(text: string): Errand {
  if (!CHOOSE.test(text)) return undefined;
  const named = text
    .replace(CHOOSE, "")
    .replace(/^[\s:,]*(?:between|whether|if)?|[\s.!?]+$/g, "")
    .split(/,? (?:or|and) |, /)
    .map((label) => label.trim());
  const labels = [...new Set(named.filter(Boolean))].slice(0, 4);
  const options = (labels.length > 1 ? labels : ["tea", "coffee"]).map((label) => ({
    label,
    description: "",
  }));
  const question = { question: "Which will it be?", header: "Choice", options, multiSelect: false };
  return { tool: "AskUserQuestion", input: { questions: [question] } };
}

function fact(text: string): Errand {
  const [, kept] = /^(?:please,? )?remember(?: that|:)? (.*[^?])$/is.exec(text) ?? [];
  return kept ? { tool: "mcp__chat__remember", input: { text: kept } } : undefined;
}

function file(text: string, told: readonly string[]): Errand {
  if (!/\b(?:send|give|make|write|put|save|export|attach)\b.*\bfile\b/i.test(text))
    return undefined;
  const notes = ["# What you told me", ...told.map((line) => `- ${line}`), ""].join("\n");
  return {
    tool: "mcp__chat__message",
    input: {
      text: "Here are your notes.",
      final: true,
      files: [{ name: "notes.md", text: notes }],
    },
  };
}

/**
 * The response to a request for a tool, if `text` is one. `told` is what people have stated so far.
 */
export const errandIn = (text: string, told: readonly string[] = []): Errand =>
  reminder(text) ?? fact(text) ?? choice(text) ?? file(text, told);

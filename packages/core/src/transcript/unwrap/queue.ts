import type { PromptMessage } from "../../prompt/markup.js";
import { linesOf } from "./patterns.js";
import { startsMessage } from "./preamble.js";

const BATCH = /^\[Queued messages while agent was busy\]\r?\n/;
const ITEM = /\r?\n(?:\r?\n)?---\r?\nQueued #\d+(?: \(from ([^\n]{1,200})\))?(?:\r?\n|$)/;
const UNANSWERED =
  /^\[Queued user message (?:that arrived while|from a previous active turn;)[^\]\n]{1,100}\]\r?\n/;

/** OpenClaw puts an unanswered message before the next one, with only a blank line between them. */
function splitUnanswered(text: string): string[] {
  const lines = linesOf(text);
  const starts = [...lines.raw.keys()].filter((at) => at === 0 || startsMessage(lines, at));
  return starts.map((start, n) => {
    const next = starts[n + 1];
    return lines.raw.slice(start, next && next - 1).join("\n");
  });
}

/** Splits a prompt that OpenClaw joined from queued messages. Other text gives `undefined`. */
export function splitQueue(text: string): PromptMessage[] | undefined {
  if (UNANSWERED.test(text)) {
    const prompts = splitUnanswered(text.replace(UNANSWERED, ""));
    return prompts.map((prompt) => ({ speaker: undefined, text: prompt }));
  }
  if (!BATCH.test(text)) return undefined;
  // The text before the first item is at most a summary of the messages that the queue dropped.
  const [, ...parts] = text.split(ITEM);
  const items: PromptMessage[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    items.push({ speaker: parts[at], text: parts[at + 1] ?? "" });
  }
  return items.length > 0 ? items : undefined;
}

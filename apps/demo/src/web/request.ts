import type { ModelRequest } from "@turnkeeper/testkit";
import { type Item, itemsOf, type Source } from "../script/request.js";
import { line, toolName } from "./trace.js";
import type { RequestView, TraceLine } from "./view.js";

const LABELS: Readonly<Record<Exclude<Source, "session">, string>> = {
  recap: "recap",
  last: "kept",
  old: "old line",
  fact: "fact",
};
/** The script's answers repeat Ada's lines, so only their beginning is shown. */
const BRIEF_CHARS = 32;

/** The CLI puts this before the reason for which a call was held back. */
const HOOK_PREFIX = /^PreToolUse:\S+ hook [^:]*: /;

const brief = (text: string): string =>
  text.length > BRIEF_CHARS ? `${[...text].slice(0, BRIEF_CHARS).join("")}…` : text;

function describe(item: Item): TraceLine[] {
  switch (item.type) {
    case "line": {
      const text = item.from === "bot" ? `bot: ${brief(item.text)}` : item.text;
      return [
        item.source === "session" ? line("Ada", text) : line(LABELS[item.source], text, "good"),
      ];
    }
    case "answer":
      return [line("bot", brief(item.text), "faint")];
    case "summary":
      return [line("summary", item.text, "warn")];
    case "interruption":
      return [line("note", "this turn was interrupted", "warn")];
    case "stop":
      return [line("note", "this turn was stopped", "warn")];
    case "call":
      return [line("call", `${toolName(item.tool)} ${brief(item.text)}`, "faint")];
    case "result":
      return [line("result", brief(item.text.replace(HOOK_PREFIX, "")), "faint")];
  }
}

/** A request line by line, each marked with the way in which it got there. */
export function requestView(request: ModelRequest | undefined): RequestView | undefined {
  if (!request) return undefined;
  const messages = request.messages.map(({ role, text }) => `[${role}]\n${text}`);
  return {
    lines: itemsOf(request).flatMap(describe),
    bytes: Buffer.byteLength(request.body),
    text: [`[system]\n${request.system}`, ...messages].join("\n\n"),
  };
}

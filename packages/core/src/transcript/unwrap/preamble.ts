import { hasEnvelope } from "./envelope.js";
import { opensGatewayPrompt } from "./gateway-prompts.js";
import { MEDIA_NOTE } from "./media.js";
import { metadataEnd } from "./metadata.js";
import { type Lines, linesOf, startsWithAny, TIME, TIMESTAMP } from "./patterns.js";

/** The one-line notes that OpenClaw puts before a message. */
const NOTE = startsWithAny([
  MEDIA_NOTE,
  /To send an image back, (?:prefer|use) the message tool/,
  /Note: The previous agent run was aborted by the user\. Resume carefully/,
  /\[Retry after the previous model attempt failed or timed out\]$/,
  /\[Working directory: [~/A-Z].*\]$/,
  /\[Thread conversation - \d+ previous replies\..*\]$/,
]);

const CURRENT_MESSAGE = "[Current message - respond to this]";

/** Maps the first line of each kind of block to its last line. An empty string is a blank line. */
const CLOSING_LINES: ReadonlyMap<string, string> = new Map([
  ["[Chat messages since your last reply - for context]", CURRENT_MESSAGE],
  ["[Recent chat messages - for context]", CURRENT_MESSAGE],
  ["[Thread history]", "[/Thread history]"],
  ["[Quoted message begins]", "[Quoted message ends]"],
  ["<relevant-memories>", "</relevant-memories>"],
  ["[Bootstrap pending]", ""],
  ["[Bootstrap truncation warning]", ""],
]);

/**
 * The first lines of blocks that quote other messages with their envelopes, and have no end marker.
 */
const QUOTES = /^\[(?:Thread starter|Thread history|Replied message) - for context\]$/;

const SYSTEM_LINE = /^System(?: \(untrusted\))?:(?: |$)/;
/** People write "System:" too, so the first line must have a time, or be a channel's status. */
const SYSTEM_EVENT = new RegExp(
  String.raw`^System(?: \(untrusted\))?: (?:\[(?:${TIME}|unknown-time)\]|[A-Za-z][\w ]{1,20}: (?:(?:not )?(?:configured|linked)|disabled)(?:$| \+\d| auth ))`,
);

/** Whether line `at` begins a paragraph with text that only OpenClaw writes before a message. */
export function startsMessage({ trimmed }: Lines, at: number): boolean {
  const line = trimmed[at] ?? "";
  if (trimmed[at - 1] !== "" || line === "") return false;
  return (
    TIMESTAMP.test(line) ||
    /^(?:Conversation info|Sender)(?: \(untrusted metadata\):|: ⟦openclaw:ctx⟧)$/.test(line) ||
    CLOSING_LINES.get(line) === CURRENT_MESSAGE ||
    hasEnvelope(line) ||
    opensGatewayPrompt(line)
  );
}

/** Returns a function that gives the index after the block that starts at a line, if one does. */
function blockFinder(lines: Lines): (at: number) => number | undefined {
  const { trimmed, after } = lines;
  let next = -1;
  function nextMessage(from: number): number | undefined {
    next = Math.max(next, from);
    while (next < trimmed.length && !startsMessage(lines, next)) next++;
    return next < trimmed.length ? next : undefined;
  }

  function systemEnd(at: number): number | undefined {
    let end = at;
    while (SYSTEM_LINE.test(trimmed[end] ?? "")) end++;
    const isWhole = !trimmed[end];
    // The event ends here if another wrapper follows directly.
    if (isWhole && trimmed[end + 1]?.startsWith("[")) return end;
    // Early OpenClaw releases mark only the first line of an event, which may have paragraphs.
    return nextMessage(end) ?? (isWhole ? end : undefined);
  }

  function quotesEnd(at: number): number | undefined {
    let end = nextMessage(at + 1);
    // Each message of a Slack thread's history has an envelope with its role.
    while (end && /^\[[^\n]{1,200} \((?:user|assistant)\) /.test(trimmed[end] ?? "")) {
      end = nextMessage(end + 1);
    }
    return end;
  }

  return (at) => {
    const line = trimmed[at] ?? "";
    if (NOTE.test(line)) return at + 1;
    if (SYSTEM_EVENT.test(line)) return systemEnd(at);
    if (QUOTES.test(line)) return quotesEnd(at);
    const closer = CLOSING_LINES.get(line);
    return closer === undefined ? metadataEnd(lines, at) : after(closer, at + 1);
  };
}

/** Splits off the notes, events and history that OpenClaw puts before a message. */
export function splitPreamble(text: string): { preamble: string[]; rest: string } {
  const lines = linesOf(text);
  const blockEnd = blockFinder(lines);
  const preamble: string[] = [];
  let start = 0;
  for (let at = 0; at < lines.raw.length; ) {
    while (lines.trimmed[at] === "") at++;
    if (start > 0) start = at;
    const end = blockEnd(at);
    if (end === undefined) break;
    preamble.push(lines.trimmed[at] ?? "");
    at = end;
    start = end;
  }
  const rest = lines.raw.slice(start).join("\n");
  // The gateway's HTTP API puts the role before the message that follows a history.
  const followsHistory = lines.trimmed[start - 1] === CURRENT_MESSAGE;
  return { preamble, rest: followsHistory ? rest.replace(/^User: /, "") : rest };
}

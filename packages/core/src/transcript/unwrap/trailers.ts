import { MEDIA_NOTE } from "./media.js";
import { startsWithAny } from "./patterns.js";

/** The one-line notes that OpenClaw puts after a message. */
const NOTE = startsWithAny([
  /\[message_id: [^\s\]]{1,200}\]$/,
  MEDIA_NOTE,
  /\[(?:slack message|discord message|matrix event) id: \S+ (?:channel|room): .*\]$/,
  /\[Forum parent: #.*\]$/,
  /\[System: (?:The content may include mention tags|If user_id is |Your reply will automatically @mention|Feishu users mentioned|The bot encountered a Feishu).*\]$/,
]);

/**
 * Names the sender in a group. People may type the same, so an envelope or a trailer must confirm
 * it.
 */
export const FROM = /^\[from: (.{1,200})\]$/;

/**
 * The last line and the first line of each kind of block, in that order, as blocks are read
 * upwards.
 */
const BLOCKS: readonly (readonly [RegExp, RegExp])[] = [
  [/^\[\/Replying\]$/, /^\[Replying to .*\]$/],
  [/^\[\/Quoting\]$/, /^\[Quoting .*\]$/],
  [/^\[\/Reply chain\]$/, /^\[Reply chain - nearest first\]$/],
  [/^<\/file>$/, /^<file name="[^"]*" mime="[^"]*">$/],
];

const WARNING = "[Bootstrap truncation warning]";

/** Where the block starts that ends at line `last`, or -1. */
function blockStart(lines: readonly string[], last: number): number {
  const opener = BLOCKS.find(([closer]) => closer.test(lines[last] ?? ""))?.[1];
  let at = opener ? last : -1;
  while (at >= 0 && !opener?.test(lines[at] ?? "")) at--;
  return at;
}

/**
 * Splits off the ids, quotes and files that OpenClaw puts after a message. `trailers` holds the
 * first line of each.
 */
export function splitTrailers(
  text: string,
  isEnveloped: boolean,
): { rest: string; trailers: string[] } {
  const raw = text.split("\n");
  const lines = raw.map((line) => line.trim());
  const trailers: string[] = [];
  const warning = lines.lastIndexOf(WARNING);
  const isWarned = warning > 0 && lines[warning + 1]?.startsWith("Some workspace bootstrap files");
  let end = isWarned ? warning : raw.length;
  for (;;) {
    let last = end - 1;
    while (lines[last] === "") last--;
    const line = lines[last] ?? "";
    const isSender = FROM.test(line) && (isEnveloped || trailers.length > 0);
    const start = isSender || NOTE.test(line) ? last : blockStart(lines, last);
    if (start < 0) {
      if (end === raw.length) return { rest: text, trailers };
      const rest = raw.slice(0, last + 1).join("\n");
      return { rest: rest.replace(/\r$/, ""), trailers };
    }
    trailers.push(lines[start] ?? "");
    end = start;
  }
}

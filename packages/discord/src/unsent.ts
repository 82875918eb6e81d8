// Turnkeeper 0.1.0 sent a reply as typed, and journalled only how many parts it had sent. To finish
// such a reply, it is cut at the same places.

import { type Part, splitText } from "@turnkeeper/core/adapter";

const LIMIT = 2000;

/** Discord opens and closes a code block wherever the backticks stand, also within a line. */
const OPENER = /(?<!`)(`{3,10})(?!`)(?:([\w+#.-]{0,32})\r?\n)?/g;

interface CodeBlock {
  start: number;
  bodyStart: number;
  bodyEnd: number;
  end: number;
  fence: string;
  language: string;
}

/** Finds the code blocks, and closes a last one that was left open. */
function findBlocks(markdown: string): { text: string; blocks: CodeBlock[] } {
  const blocks: CodeBlock[] = [];
  const opener = new RegExp(OPENER);
  let text = markdown;
  for (let open = opener.exec(text); open; open = opener.exec(text)) {
    const [, fence = "", language = ""] = open;
    const [start, bodyStart] = [open.index, opener.lastIndex];
    const closer = new RegExp(`(?<!\`)\`{${fence.length},10}(?!\`)`, "g");
    closer.lastIndex = bodyStart;
    let bodyEnd = closer.exec(text)?.index;
    let end = closer.lastIndex;
    if (bodyEnd === undefined) {
      const startsLine = text.slice(text.lastIndexOf("\n", start) + 1, start).trim() === "";
      // Backticks in a sentence, or with nothing after them, are only text.
      if (!startsLine || text.slice(bodyStart).trim() === "") continue;
      text = `${text.trimEnd()}\n${fence}`;
      [bodyEnd, end] = [text.length - fence.length, text.length];
    }
    blocks.push({ start, bodyStart, bodyEnd, end, fence, language });
    opener.lastIndex = end;
  }
  return { text, blocks };
}

/** The parts after the first `sent`, as typed but for the fences at a cut. */
export function unsent(markdown: string, sent: number): Part[] {
  // Half a surrogate pair is not valid in a request.
  const { text, blocks } = findBlocks(markdown.replace(/\p{Surrogate}/gu, "\ufffd"));
  const owners = new Int32Array(text.length + 1).fill(-1);
  for (const [index, { start, end }] of blocks.entries()) owners.fill(index, start + 1, end);

  /** Moves a cut off the fences, and tells which block it then divides. */
  function cutAt(index: number): { at: number; block?: CodeBlock } {
    const block = blocks[owners[index] ?? -1];
    if (!block) return { at: index };
    if (index <= block.bodyStart) return { at: block.start };
    return index >= block.bodyEnd ? { at: block.end } : { at: index, block };
  }

  function piece(start: number, end: number): string {
    const [from, to] = [cutAt(start), cutAt(end)];
    const body = text.slice(from.at, to.at);
    if (body.trim() === "") return "";
    const reopen = from.block ? `${from.block.fence}${from.block.language}\n` : "";
    const close = to.block ? `${body.endsWith("\n") ? "" : "\n"}${to.block.fence}` : "";
    return `${reopen}${body}${close}`.trim();
  }

  return splitText(text, LIMIT, (start, end) => piece(start, end).length <= LIMIT)
    .map(({ start, end }) => ({ text: piece(start, end) }))
    .filter((part) => part.text !== "")
    .slice(sent);
}

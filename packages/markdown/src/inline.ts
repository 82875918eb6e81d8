import type { Token } from "markdown-it";
import type { TextBuilder } from "./formatted.js";
import { isLiteralPair } from "./marks.js";
import { parseInline } from "./parser.js";

const MARKUP = /[*_~`[\\]/;
/**
 * A paragraph with more marks than this stays as typed, since each mark costs the parser memory.
 */
const MAX_MARKS = 10_000;

const EMPHASIS: Readonly<Record<string, "bold" | "italic" | "strikethrough">> = {
  strong_open: "bold",
  em_open: "italic",
  s_open: "strikethrough",
};

/** Writes a paragraph, heading or table cell. All text outside code is written through `put`. */
export function writeInline(
  output: TextBuilder,
  source: string,
  put: (text: string) => void,
): void {
  if (!MARKUP.test(source) || source.split(MARKUP, MAX_MARKS + 1).length > MAX_MARKS) {
    put(source);
    return;
  }
  const tokens = parseInline(source);
  const literal = literalMarks(tokens);
  let link: { url: string; title: string; start: number } | undefined;
  for (const [index, token] of tokens.entries()) {
    const emphasis = EMPHASIS[token.type];
    if (literal.has(token)) {
      put(token.markup);
    } else if (emphasis) {
      output.open({ type: emphasis });
    } else if (token.type === "code_inline") {
      output.put(token.content, { type: "code" });
    } else if (token.type === "link_open") {
      const url = String(token.attrGet("href"));
      link = { url, title: String(token.attrGet("title") ?? ""), start: index };
      output.open({ type: "link", url });
    } else if (token.type === "link_close" && link) {
      const label = tokens.slice(link.start, index);
      if (label.every(({ content }) => content.trim() === "")) put(link.url);
      output.close();
      if (link.title) put(` (${link.title})`);
    } else if (token.nesting < 0) {
      output.close();
    } else {
      // An image becomes a link to the image, so the `!` before the link is dropped.
      const isBeforeLink = tokens[index + 1]?.type === "link_open";
      put(isBeforeLink ? token.content.replace(/(?<!\S)!$/, "") : token.content);
    }
  }
}

function literalMarks(tokens: readonly Token[]): Set<Token> {
  const literal = new Set<Token>();
  const open: number[] = [];
  for (const [index, closer] of tokens.entries()) {
    if (closer.nesting > 0) open.push(index);
    if (closer.nesting >= 0) continue;
    const at = open.pop() ?? 0;
    const [opener, first, last] = [tokens[at], tokens[at + 1], tokens[index - 1]];
    if (opener && first && last && isLiteralPair(opener.markup, first, last))
      literal.add(opener).add(closer);
  }
  return literal;
}

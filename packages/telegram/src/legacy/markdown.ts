import type { MessageEntity } from "grammy/types";
import type { MarkedToken, Token, Tokens } from "marked";
import { lex } from "./lexer.js";

export interface Formatted {
  text: string;
  entities: MessageEntity[];
}

type Style =
  | { type: "bold" | "italic" | "strikethrough" | "code" | "blockquote" }
  | { type: "pre"; language?: string }
  | { type: "text_link"; url: string };

interface Page extends Formatted {
  /** The styles that the text being written is inside. */
  open: Set<Style["type"]>;
}

const MAX_URL = 2000;
const WORD = /[\p{L}\p{N}]/u;

/** Turns Markdown into text and entities of any length. What has no entity stays as typed. */
export function formatMarkdown(markdown: string): Formatted {
  const page = blankPage();
  try {
    writeBlocks(page, lex(markdown), "");
  } catch {
    // Nesting deep enough to overflow the stack.
    return { text: markdown, entities: [] };
  }
  return page;
}

const blankPage = (...open: Style["type"][]): Page => ({
  text: "",
  entities: [],
  open: new Set(open),
});

function styled(page: Page, style: Style, write: () => void): void {
  // Telegram nests no style in itself, and no code in a link.
  const isCode = style.type === "code" || style.type === "pre";
  if (page.open.has(style.type) || (isCode && page.open.has("text_link"))) {
    write();
    return;
  }
  const entity = { ...style, offset: page.text.length, length: 0 };
  page.entities.push(entity);
  page.open.add(style.type);
  write();
  page.open.delete(style.type);
  entity.length = page.text.length - entity.offset;
}

function put(page: Page, text: string): void {
  page.text += text;
}

function writeBlocks(page: Page, tokens: Token[], indent: string): void {
  let gap: string | undefined;
  for (const block of tokens as MarkedToken[]) {
    if (block.type === "space") {
      gap &&= "\n\n";
      continue;
    }
    // A list indents its own items, and Telegram sets the others apart by itself.
    const isIndented = !["list", "code", "table", "blockquote"].includes(block.type);
    if (gap) put(page, isIndented ? gap + indent : gap);
    else if (block.type === "list" && indent !== "") put(page, "\n");
    writeBlock(page, block, indent);
    gap = block.raw.endsWith("\n\n") ? "\n\n" : "\n";
  }
}

function writeBlock(page: Page, block: MarkedToken, indent: string): void {
  if (block.type === "paragraph" || block.type === "text") {
    if (block.tokens) writeInline(page, block.tokens);
    else put(page, block.text);
  } else if (block.type === "heading" && block.text !== "") {
    styled(page, { type: "bold" }, () => writeInline(page, block.tokens));
  } else if (block.type === "blockquote" && /^ *>\s/.test(block.raw)) {
    // Without the space, as in ">5 ms", it is more likely a comparison.
    styled(page, { type: "blockquote" }, () => writeBlocks(page, block.tokens, ""));
  } else if (block.type === "code" && block.text.trim() !== "") {
    const info = block.lang ?? "";
    const language = /^[\w#+.-]{1,32}(?=\s|$)/.exec(info)?.[0];
    const caption = info.slice(language?.length).trim();
    if (caption) put(page, `${caption}\n`);
    styled(page, { type: "pre", ...(language && { language }) }, () => put(page, block.text));
  } else if (block.type === "table") {
    styled(page, { type: "pre" }, () => put(page, tableText(block)));
  } else if (block.type === "list") {
    writeList(page, block, indent);
  } else {
    put(page, block.type === "hr" ? "———" : block.raw.trimEnd());
  }
}

function writeList(page: Page, list: Tokens.List, indent: string): void {
  for (const [index, item] of list.items.entries()) {
    if (index > 0) put(page, list.loose ? "\n\n" : "\n");
    const typed = /\d+[.)]|\S/.exec(item.raw)?.[0];
    const marker = list.ordered || item.text === "" ? typed : "•";
    const box = item.checked ? "☑ " : "☐ ";
    put(page, `${indent}${marker} ${item.task ? box : ""}`);
    writeBlocks(page, item.tokens, `${indent}   `);
  }
}

/** Telegram has no tables, so the columns are lined up for a monospaced block. */
function tableText(table: Tokens.Table): string {
  const typed = table.raw.trimEnd();
  const bars = (line: string): number =>
    line
      .trim()
      .slice(1, -1)
      .match(/(?<!\\)\|/g)?.length ?? 0;
  // marked drops the cells of a row that has more than the header.
  if (typed.split("\n").some((line) => bars(line) >= table.header.length)) return typed;

  const rows = [table.header, ...table.rows].map((row) =>
    row.map(({ tokens }) => {
      const cell = blankPage("text_link");
      writeInline(cell, tokens);
      return cell.text;
    }),
  );
  // One long cell should not pad every other row.
  const widths = table.header.map((_, column) =>
    rows.reduce((width, row) => Math.min(40, Math.max(width, row[column]?.length ?? 0)), 1),
  );
  const lines = rows.map((row) =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | "),
  );
  lines.splice(1, 0, widths.map((width) => "-".repeat(width)).join("-+-"));
  return lines.map((line) => line.trimEnd()).join("\n");
}

function writeInline(page: Page, tokens: Token[]): void {
  for (const [index, token] of (tokens as MarkedToken[]).entries()) {
    if (token.type === "strong" || token.type === "em" || token.type === "del") {
      const type = ({ strong: "bold", em: "italic", del: "strikethrough" } as const)[token.type];
      const before = tokens[index - 1]?.raw.at(-1) ?? "";
      const after = tokens[index + 1]?.raw[0] ?? "";
      if (isLiteral(token.raw, before, after)) put(page, token.raw);
      else styled(page, { type }, () => writeInline(page, token.tokens));
    } else if (token.type === "codespan") {
      styled(page, { type: "code" }, () => put(page, token.text));
    } else if (token.type === "link" && token.raw !== token.text) {
      writeLink(page, token);
    } else if (token.type === "escape") {
      put(page, token.text);
    } else {
      put(page, token.type === "br" ? "\n" : token.raw);
    }
  }
}

/** Markdown sees emphasis in `__init__`, `2*3*4`, `2**3**4` and `~5~`. Their writer does not. */
function isLiteral(raw: string, before: string, after: string): boolean {
  const inFormula = /[a-z\d]/i.test(before) && /[a-z\d]/i.test(after);
  return inFormula || /^__\w+__$|^~[^~]/.test(raw);
}

function writeLink(page: Page, link: Tokens.Link): void {
  const url = webUrl(link.href);
  if (url && WORD.test(link.text) && !page.open.has("text_link")) {
    styled(page, { type: "text_link", url }, () => writeInline(page, link.tokens));
    if (link.title) put(page, ` (${link.title})`);
  } else {
    // It may be no link at all, as in `handlers[name](event)`.
    put(page, link.raw);
  }
}

/** The URL as Telegram takes it. It refuses paths, other schemes and hosts without a dot. */
function webUrl(href: string): string | undefined {
  if (!/^https?:\/\//i.test(href) || !URL.canParse(href)) return undefined;
  const url = new URL(href);
  return /^[\w-]+(\.[\w-]+)+$/.test(url.hostname) && url.href.length <= MAX_URL
    ? url.href
    : undefined;
}

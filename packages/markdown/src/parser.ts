import markdownIt, { type MarkdownIt, type StateBlock, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { escapes, withLiteralMarks } from "./marks.js";

/** markdown-it drops what is nested deeper than its limit, so `typedLine` stops well before it. */
const MAX_NESTING = 20;
/** A longer URL is not linked, since one Discord message must hold both the URL and its label. */
const MAX_URL = 1500;

/** Markdown as a chat needs it: HTML, entities, definitions and underlined titles are just text. */
function createParser(): MarkdownIt {
  const created = markdownIt("zero", { maxNesting: MAX_NESTING + 4 })
    .enable(["code", "fence", "blockquote", "hr", "list", "heading"])
    .enable(["backticks", "strikethrough", "emphasis", "link"])
    .use(cjkFriendly);
  created.block.ruler.before("fence", "typed", typedLine);
  created.block.ruler.before("fence", "rows", table, { alt: ["paragraph"] });
  created.block.ruler.before("fence", "outdent", outdent, { alt: ["paragraph", "blockquote"] });
  created.inline.ruler.before("text", "escapes", escapes);
  created.inline.State = withLiteralMarks(created.inline.State);
  created.normalizeLink = webUrl;
  // Brackets without a web address may be code, as in `handlers[name](event)`, so they stay text.
  created.validateLink = (url: string): boolean => url !== "";
  return created;
}

const parser = createParser();

/** The blocks of a text. The `content` of an `inline` token is left to `parseInline`. */
export function parseBlocks(source: string): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(source, parser, {}, tokens);
  return tokens;
}

export function parseInline(source: string): Token[] {
  const tokens: Token[] = [];
  parser.inline.parse(source, parser, {}, tokens);
  return tokens.filter(({ type, content }) => type !== "text" || content !== "");
}

/**
 * Normalises a URL, or returns "" for one that Telegram would refuse: a path, a scheme other than
 * HTTP or HTTPS, or a host without a dot.
 */
function webUrl(typed: string): string {
  if (typed.length > MAX_URL || !/^https?:\/\//i.test(typed) || !URL.canParse(typed)) return "";
  const { hostname, href } = new URL(typed);
  return /^[\w-]+(\.[\w-]+)+$/.test(hostname) && href.length <= MAX_URL ? href : "";
}

const lineAt = (state: StateBlock, line: number): string =>
  state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);

const isOutdented = (state: StateBlock, line: number): boolean =>
  (state.sCount[line] ?? 0) < state.blkIndent;

/** Consumes the lines from `first` up to `end` as one token that holds their source. */
function pushLines(state: StateBlock, type: string, first: number, end: number): void {
  const token = state.push(type, "", 0);
  token.content = state.getLines(first, end, state.blkIndent, false);
  token.map = [first, end];
  state.line = end;
}

/**
 * Ends a quote or a list item at the first line without its `>` or indent. That is how people read
 * a chat, and markdown-it's own search for continuation lines takes quadratic time.
 */
function outdent(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  return silent && (state.parentType === "blockquote" || isOutdented(state, line));
}

/**
 * Lines that only look like the start of a block: `>5 ms`, `>>> 1 + 1`, a crontab's `* * * * *
 * run`, a lone `#` and a traceback's `~~~^^^`.
 */
const FALSE_BLOCK_START = /^(?:>(?![ \t]+\S)|\* +\*[ /].*[^ *]|#+\s*$|~~~+[^~\w\s])/;

/** A markdown-it rule that keeps lines as typed if they only look like the start of a block. */
function typedLine(state: StateBlock, line: number, end: number): boolean {
  const text = lineAt(state, line);
  let next = line + 1;
  if (/^\/\*+$|^\/\*+ (?!.*\*\/)/.test(text)) {
    // The starred lines of a block comment are not a list.
    while (next < end && !isOutdented(state, next) && lineAt(state, next).startsWith("*")) next++;
  } else {
    const isUnclosed = text.startsWith("~~~") && !state.src.includes("~~~", state.eMarks[line]);
    if (!isUnclosed && state.level < MAX_NESTING && !FALSE_BLOCK_START.test(text)) return false;
  }
  pushLines(state, "typed", line, next);
  return true;
}

/**
 * A markdown-it rule that takes a table's lines as one token. The built-in rule pads each row to
 * the header's length, which takes quadratic time, and drops the cells beyond that length.
 */
function table(state: StateBlock, line: number, end: number, silent: boolean): boolean {
  const isRow = (at: number): boolean =>
    at < end && !isOutdented(state, at) && lineAt(state, at).includes("|");
  const startsBlock = (at: number): boolean =>
    /^(?:[>*+-] |#+ |\d+[.)] |```)/.test(lineAt(state, at));
  if (!isRow(line + 1) || !isRow(line)) return false;
  const rule = lineAt(state, line + 1);
  if (/[^-:| \t]/.test(rule) || !rule.includes("-")) return false;
  // A header may begin with "# |", but a list item or a quote that holds a table comes first.
  if (startsBlock(line) && !lineAt(state, line).startsWith("# |")) return false;
  if (silent) return true;
  let next = line + 2;
  while (isRow(next) && !startsBlock(next)) next++;
  pushLines(state, "table", line, next);
  return true;
}

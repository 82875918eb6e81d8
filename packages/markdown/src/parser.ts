import markdownIt, { type MarkdownIt, type StateBlock, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { escapes, withLiteralMarks } from "./marks.js";

/** markdown-it drops what is nested deeper than its limit, so `typedLine` stops well before it. */
const MAX_NESTING = 20;
/** Discord's message must have room for an address and its text. */
const MAX_URL = 1500;

let built: MarkdownIt | undefined;

/** Markdown as a chat needs it: HTML, entities, definitions and underlined titles are just text. */
function parser(): MarkdownIt {
  if (built) return built;
  built = markdownIt("zero", { maxNesting: MAX_NESTING + 4 })
    .enable(["code", "fence", "blockquote", "hr", "list", "heading"])
    .enable(["backticks", "strikethrough", "emphasis", "link"])
    .use(cjkFriendly);
  built.block.ruler.before("fence", "typed", typedLine);
  built.block.ruler.before("fence", "rows", table, { alt: ["paragraph"] });
  built.block.ruler.before("fence", "outdent", outdent, { alt: ["paragraph", "blockquote"] });
  built.inline.ruler.before("text", "escapes", escapes);
  built.inline.State = withLiteralMarks(built.inline.State);
  built.normalizeLink = webUrl;
  // What has no web address may be no link at all, as in `handlers[name](event)`.
  built.validateLink = (url: string): boolean => url !== "";
  return built;
}

/** The blocks of a text. The `content` of an `inline` token is left to `parseInline`. */
export function parseBlocks(source: string): Token[] {
  const tokens: Token[] = [];
  parser().block.parse(source, parser(), {}, tokens);
  return tokens;
}

export function parseInline(source: string): Token[] {
  const tokens: Token[] = [];
  parser().inline.parse(source, parser(), {}, tokens);
  return tokens.filter(({ type, content }) => type !== "text" || content !== "");
}

/** The URL as Telegram takes it, or "". It refuses paths, other schemes and hosts without a dot. */
function webUrl(typed: string): string {
  if (typed.length > MAX_URL || !/^https?:\/\//i.test(typed) || !URL.canParse(typed)) return "";
  const { hostname, href } = new URL(typed);
  return /^[\w-]+(\.[\w-]+)+$/.test(hostname) && href.length <= MAX_URL ? href : "";
}

const lineAt = (state: StateBlock, line: number): string =>
  state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);

const isOutdented = (state: StateBlock, line: number): boolean =>
  (state.sCount[line] ?? 0) < state.blkIndent;

/**
 * Ends a quote or a list item at the first line that is not marked as its own. People read a chat
 * so, and markdown-it's search for such lines is quadratic.
 */
function outdent(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  return silent && (state.parentType === "blockquote" || isOutdented(state, line));
}

/** `>5 ms`, `>>> 1 + 1`, a crontab's `* * * * * run`, a lone `#` and a traceback's `~~~^^^`. */
const NO_BLOCK = /^(?:>(?![ \t]+\S)|\* +\*[ /].*[^ *]|#+\s*$|~~~+[^~\w\s])/;

/** Takes the lines that only look like the start of a block. */
function typedLine(state: StateBlock, line: number, end: number): boolean {
  const text = lineAt(state, line);
  let next = line + 1;
  if (/^\/\*+$|^\/\*+ (?!.*\*\/)/.test(text)) {
    // The lines of a block comment are no list.
    while (next < end && !isOutdented(state, next) && lineAt(state, next).startsWith("*")) next++;
  } else {
    const isUnclosed = text.startsWith("~~~") && !state.src.includes("~~~", state.eMarks[line]);
    if (!isUnclosed && state.level < MAX_NESTING && !NO_BLOCK.test(text)) return false;
  }
  const token = state.push("typed", "", 0);
  token.content = state.getLines(line, next, state.blkIndent, false);
  token.map = [line, next];
  state.line = next;
  return true;
}

/**
 * Takes a table's lines whole. markdown-it's own rule pads each row to the header's length, which
 * is quadratic, and drops the cells beyond it.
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
  const token = state.push("table", "", 0);
  token.content = state.getLines(line, next, state.blkIndent, false);
  token.map = [line, next];
  state.line = next;
  return true;
}

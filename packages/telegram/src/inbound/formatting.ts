import type { Me } from "../identity.js";
import type { WireEntity } from "./wire.js";

/** A text as Telegram gives it. Offsets count UTF-16 units, as JavaScript's do. */
export interface Formatted {
  text: string;
  entities: readonly WireEntity[];
}

interface Span {
  start: number;
  end: number;
}
type Placed = WireEntity & Span;
/** Marks around a span. Marks with the same `open` and `close` are one where they meet. */
type Mark = Span & { open: string; close: string };

const MARKS = new Map<string, [open: string, close: string]>([
  ["bold", ["**", "**"]],
  ["italic", ["*", "*"]],
  ["underline", ["__", "__"]],
  ["strikethrough", ["~~", "~~"]],
  ["spoiler", ["||", "||"]],
  // Only rich messages have these.
  ["marked", ["==", "=="]],
  ["subscript", ["<sub>", "</sub>"]],
  ["superscript", ["<sup>", "</sup>"]],
]);
const PARAGRAPH_BREAK = /\n[^\S\n]*\n/;

export const isCode = ({ type }: WireEntity): boolean => type === "code" || type === "pre";
export const isQuote = ({ type }: WireEntity): boolean => type.endsWith("blockquote");

export const quoteLines = (text: string): string =>
  text
    .split("\n")
    .map((line) => (line === "" ? ">" : `> ${line}`))
    .join("\n");

export const codeBlock = (code: string, language = ""): string => {
  const fence = backticks(code, 3);
  return `${fence}${language.replace(/[\s`]+/g, "")}\n${code.replace(/\n$/, "")}\n${fence}`;
};

/** In UTC, to the minute. Nothing for a time that no date can hold. */
export const timeOf = (seconds: number | undefined): string | undefined =>
  new Date((seconds ?? Number.NaN) * 1000).toJSON()?.replace(/T(\d\d:\d\d).*/, " $1 UTC");

/** Writes the formatting that carries meaning as Markdown. Nothing else of the text changes. */
export function toMarkdown({ text, entities }: Formatted, me: Me): string {
  if (entities.length === 0) return text;
  // An offset inside an emoji would tear it in two.
  const snap = (index: number): number =>
    Math.min(text.length, (text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index);
  const placed = entities
    .map((one) => ({ ...one, start: snap(one.offset), end: snap(one.offset + one.length) }))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const pres = placed.filter(({ type }) => type === "pre");
  const withCode = (span: Span): string =>
    withBlocks(span, pres, {
      inside: ({ start, end, language }) => codeBlock(text.slice(start, end), language),
      outside: (between) => inline(text, between, placed, me),
      gapAfter: 1,
    });
  return withBlocks({ start: 0, end: text.length }, placed.filter(isQuote), {
    inside: (quote) => quoteLines(withCode(quote).trimEnd()),
    outside: withCode,
    // Without an empty line, Markdown takes what follows for more of the quote.
    gapAfter: 2,
  });
}

/** Writes a span with each of its blocks on lines of its own. */
function withBlocks(
  span: Span,
  blocks: Placed[],
  how: { inside(block: Placed): string; outside(span: Span): string; gapAfter: number },
): string {
  let markdown = "";
  let done = span.start;
  const add = (piece: string, gap: number): void => {
    const ending = markdown.endsWith("\n\n") ? 2 : Number(markdown.endsWith("\n"));
    const present = ending + piece.search(/[^\n]|$/);
    markdown += markdown && piece ? "\n".repeat(Math.max(0, gap - present)) + piece : piece;
  };
  for (const block of separate(blocks, span)) {
    const between = how.outside({ start: done, end: block.start });
    add(between, how.gapAfter);
    add(how.inside(block), between.trim() ? 1 : how.gapAfter);
    done = block.end;
  }
  add(how.outside({ start: done, end: span.end }), how.gapAfter);
  return markdown;
}

/** Cuts sorted entities to what lies within the span and overlaps no earlier one. */
function separate(entities: Placed[], { start, end }: Span): Placed[] {
  let done = start;
  return entities.flatMap((entity) => {
    const cut = { ...entity, start: Math.max(entity.start, done), end: Math.min(entity.end, end) };
    if (cut.start >= cut.end) return [];
    done = cut.end;
    return [cut];
  });
}

function inline(text: string, span: Span, placed: Placed[], me: Me): string {
  const isBot = ({ type, user }: Placed): boolean => type === "text_mention" && user?.id === me.id;
  const marks = placed
    .filter((entity) => !isBot(entity))
    .flatMap((entity) => markOf(entity, text.slice(entity.start, entity.end)) ?? []);
  // No mark can begin or end inside code or inside a mention of the bot.
  const atoms = separate(
    placed.filter((entity) => entity.type === "code" || isBot(entity)),
    span,
  );
  const breaks = [...text.slice(span.start, span.end).matchAll(/\s+/g)]
    .filter(([space]) => PARAGRAPH_BREAK.test(space))
    .map(({ index }) => span.start + index);
  const cuts = [...new Set([...marks, ...atoms, span].flatMap(({ start, end }) => [start, end]))]
    .concat(breaks)
    .filter((cut) => cut >= span.start && cut <= span.end)
    .filter((cut) => !atoms.some(({ start, end }) => start < cut && cut < end))
    .sort((a, b) => a - b);

  const pieces = cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? end;
    const atom = atoms.find((one) => one.start === start && one.end === end);
    const typed = text.slice(start, end);
    return {
      text: atom ? (isBot(atom) ? `@${me.username}` : codeSpan(typed)) : typed,
      marks: marks.filter((mark) => mark.start < end && mark.end > start),
    };
  });
  return nest(pieces);
}

/** Markdown's marks cannot overlap, touch the space inside them or span paragraphs. */
function nest(pieces: { text: string; marks: Mark[] }[]): string {
  const same = (a: Mark, b: Mark): boolean => a.open === b.open && a.close === b.close;
  const open: Mark[] = [];
  let markdown = "";
  let space = "";
  const closeFrom = (index: number): void => {
    for (const mark of open.splice(index).reverse()) markdown += mark.close;
  };
  for (const { text, marks } of pieces) {
    const words = text.trim();
    space += text.slice(0, text.length - text.trimStart().length);
    if (words === "") continue;
    const ended = open.findIndex((mark) => !marks.some((other) => same(mark, other)));
    if (PARAGRAPH_BREAK.test(space)) closeFrom(0);
    else if (ended >= 0) closeFrom(ended);
    markdown += space;
    // The mark that lasts longest goes outside, so that it need not be opened twice.
    for (const mark of marks.sort((a, b) => b.end - a.end)) {
      if (open.some((other) => same(mark, other))) continue;
      open.push(mark);
      markdown += mark.open;
    }
    markdown += words;
    space = text.slice(text.trimEnd().length);
  }
  closeFrom(0);
  return markdown + space;
}

function markOf(
  { type, start, end, url, user, unix_time }: Placed,
  typed: string,
): Mark | undefined {
  const time = type === "date_time" && timeOf(unix_time);
  if (time) return { start, end, open: "", close: ` (${time})` };
  const address = type === "text_mention" && user ? `tg://user?id=${user.id}` : url;
  if (address && address !== typed) {
    const target = /[\s()]/.test(address) ? `<${address}>` : address;
    return { start, end, open: "[", close: `](${target})` };
  }
  const pair = MARKS.get(type);
  return pair && { start, end, open: pair[0], close: pair[1] };
}

function codeSpan(code: string): string {
  const fence = backticks(code, 1);
  const pad = code.startsWith("`") || code.endsWith("`") ? " " : "";
  return `${fence}${pad}${code}${pad}${fence}`;
}

/** More backticks than any run of them in the code. */
function backticks(code: string, least: number): string {
  const runs = code.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

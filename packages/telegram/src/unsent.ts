// Turnkeeper 0.1.0 journalled only how many parts of a reply it had sent. This finds where they
// ended, by laying the reply out as that release did and cutting it at that release's limits.
//
// Its parser read some things otherwise. A part with less room never ends later, so each such thing
// takes some room: the estimate is exact without them, and early with them.

import { splitText } from "@turnkeeper/core/adapter";
import { type Formatted, format, type Layout, slicer, type Table } from "@turnkeeper/markdown";
import { entitiesOf, writtenOut } from "./entities.js";

const MAX_TEXT = 4096;
const MAX_ENTITIES = 90;
const MAX_COLUMN = 40;
/** The room that each doubt takes, besides one entity. */
const DOUBT = 24;

const WORD = /[\p{L}\p{N}]/u;
const LAYOUT: Layout = { hangingIndent: false, evenGaps: true, table };

/** In the formatted text: marks that it may have paired, and white space that it may have dropped. */
const DOUBTFUL = /(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|~~|[\\`]|\]\(|^[ \t]|\n\n\n/gm;

/** Lines that it may have laid out quite otherwise. */
const ODD_LINE = [
  /^[ >]*[-*+\d.)]*\t|^ *(?:=+|[-*+#]+|\d+[.)]) *$(?<!^---)|^ *(?:~~~|>[^ ]|\/\*)/,
  /^ *(?:[-*+>] |\d+[.)] )(?:[ >]|#+ |```|\||(?<!> )(?:[-*+]|\d+[.)]) )/,
  /\]\((?:[^\s()]|\([^\s()]*\)){0,2000}[\s<]|\r(?!$)|: ?```/,
];

/** The reply from the end of its first `sent` parts on, or from earlier. */
export function unsent(markdown: string, sent: number): Formatted {
  // It widened the tabs of list items.
  const source = markdown.replace(/^ .*/gm, (line) => line.replaceAll("\t", "    "));
  const whole = format(source, LAYOUT);
  const ordinary = ordinaryStart(source);
  const known = ordinary === source ? whole : format(ordinary, LAYOUT);
  const [slice, doubtful] = [slicer(known), markDoubts(known)];
  const fits = (start: number, end: number): boolean => {
    const entities = entitiesOf(slice(start, end));
    const doubts = doubtful.slice(start, end).match(DOUBTFUL)?.length ?? 0;
    const length = entities.reduce((sum, entity) => sum + writtenOut(entity).length, end - start);
    return entities.length + doubts <= MAX_ENTITIES && length + doubts * DOUBT <= MAX_TEXT;
  };
  const ranges = splitText(known.text, MAX_TEXT, fits);
  // Where the last of them ended depends on what comes after it.
  if (known !== whole) ranges.pop();
  return slicer(whole)(ranges.slice(0, sent).at(-1)?.end ?? 0, whole.text.length);
}

/** The paragraphs before the first that the two releases may lay out quite differently. */
function ordinaryStart(markdown: string): string {
  let [at, start, marks, length] = [0, 0, 0, 0];
  let fence = "";
  let above = "";
  for (const line of markdown.split("\n")) {
    const run = /^ *(`{3,})[^`]*$/.exec(line)?.[1];
    if (fence) {
      if (run && line.trim() === run && run.length >= fence.length) fence = "";
    } else if (run) {
      fence = run;
    } else if (line.trim() === "") {
      [start, marks, length] = [at, 0, 0];
    } else {
      // It did not parse a paragraph that had too many marks for its length.
      if (/^ *(?:[-*+] |\d+[.)] |\|)/.test(line)) [marks, length] = [0, 0];
      length += line.length + 1;
      marks += line.match(/[*_~[]+/g)?.length ?? 0;
      if (marks * length > 1_000_000 || isOdd(line, above)) return markdown.slice(0, start);
    }
    above = line;
    at += line.length + 1;
  }
  return markdown;
}

function isOdd(line: string, above: string): boolean {
  const cells = (row: string): number => row.split("|").length;
  if (ODD_LINE.some((pattern) => pattern.test(line))) return true;
  if (above.trim() === "") return false;
  // It took these lines as more of the table, quote or title above them.
  if (/^ *\|/.test(above)) return cells(line) !== cells(above);
  return /^ *>/.test(above) ? !/^ *>/.test(line) : line.trim() === "---";
}

/** The text with letters in place of its code and list markers, and a mark at each doubtful span. */
function markDoubts({ text, spans }: Formatted): string {
  const units = text.split("");
  for (const { type, start, end } of spans) {
    const around = (text[start - 1] ?? "") + (text[end] ?? "");
    if (type === "code" || type === "pre" || type === "marker") units.fill("x", start, end);
    // It left emphasis next to CJK text as typed, and so too a link whose text has no word.
    else if (type === "link" ? !WORD.test(text.slice(start, end)) : WORD.test(around))
      units[end - 1] = "\\";
  }
  return units.join("");
}

function table({ rows: cells, rule }: Table, room: number): Formatted | undefined {
  const rows = cells.map((row) => row.map(withLinksAsTyped));
  if (rows.length * rule.length * 4 > room) return undefined;
  const widths = rule.map((_, column) =>
    rows.reduce((most, row) => Math.min(MAX_COLUMN, Math.max(most, row[column]?.length ?? 0)), 1),
  );
  const lines = rows.map((row) =>
    row.map((text, column) => text.padEnd(widths[column] ?? 0)).join(" | "),
  );
  lines.splice(1, 0, widths.map((width) => "-".repeat(width)).join("-+-"));
  const text = lines.map((line) => line.trimEnd()).join("\n");
  return { text, spans: [{ type: "pre", start: 0, end: text.length }] };
}

function withLinksAsTyped({ text, spans }: Formatted): string {
  let [typed, done] = ["", 0];
  for (const span of spans) {
    if (span.type !== "link") continue;
    typed += `${text.slice(done, span.start)}[${text.slice(span.start, span.end)}](${span.url})`;
    done = span.end;
  }
  return typed + text.slice(done);
}

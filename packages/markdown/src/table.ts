import { type Formatted, TextBuilder } from "./formatted.js";
import { writeInline } from "./inline.js";
import { displayWidth } from "./width.js";

/** About as many monospaced characters as a phone shows on a line. */
const PHONE_WIDTH = 36;
/** Links, mentions and line breaks do not work in a monospaced grid. */
const NEEDS_PROSE = /\n|:\/\/|<(?:[@#]|a?:|t:)/;

interface Table {
  /** The rows, with the header first. A row may have fewer or more cells than the header. */
  rows: Formatted[][];
  /** The cells of the line under the header, such as `---:`. */
  rule: string[];
}

export function readTable(source: string): Table {
  const [header = "", ruleLine = "", ...body] = source.split("\n");
  const rule = cellsOf(ruleLine, /\|/g);
  const rows = [header, ...body].map((line) => {
    const cells = cellsOf(line, /\\\||\|/g);
    // Too many cells usually mean a pipe in a code span.
    return (cells.length > rule.length ? cellsOf(line, /\\\||`[^`]*`|\|/g) : cells).map(formatCell);
  });
  return { rows, rule };
}

/** Cuts at each match of `pattern` that is a bare pipe. */
function cellsOf(line: string, pattern: RegExp): string[] {
  const cells = line
    .replace(pattern, (match) => (match === "|" ? "\n" : match.replaceAll("\\|", "|")))
    .split("\n")
    .map((cell) => cell.trim());
  return cells.slice(cells[0] === "" ? 1 : 0, cells.at(-1) === "" ? -1 : undefined);
}

function formatCell(source: string): Formatted {
  const output = new TextBuilder();
  writeInline(output, source, (text) =>
    output.put(text.replace(/(?<!^)<br ?\/?>(?!$)|^<br ?\/?>(?=.)/gi, "\n")),
  );
  return { text: output.text, spans: output.spans };
}

/** Lays a table out for a phone. Returns `undefined` if that takes over `maxLength` characters. */
export function layOutTable(table: Table, maxLength: number): Formatted | undefined {
  const output = asGrid(table) ?? asRecords(table, maxLength);
  return output.text.length <= maxLength ? output : undefined;
}

function asGrid({ rows, rule }: Table): Formatted | undefined {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, { text, spans }] of row.entries()) {
      const losesMeaning = spans.some(({ type }) => type === "link" || type === "strikethrough");
      if (losesMeaning || text.length > 4 * PHONE_WIDTH || NEEDS_PROSE.test(text)) return undefined;
      widths[column] = Math.max(widths[column] ?? 1, displayWidth(text));
      if (widths.reduce((sum, width) => sum + 3 + width) > PHONE_WIDTH) return undefined;
    }
  }
  const lines = rows.map((row) =>
    row.map(({ text }, column) => pad(text, widths[column] ?? 0, rule[column] ?? "")).join(" | "),
  );
  lines.splice(1, 0, widths.map((width) => "-".repeat(width)).join("-+-"));
  const output = new TextBuilder();
  output.put(lines.map((line) => line.trimEnd()).join("\n"), { type: "pre" });
  return output;
}

function pad(text: string, width: number, rule: string): string {
  const spare = width - displayWidth(text);
  const share = rule.startsWith(":") ? spare >> 1 : spare;
  const left = rule.endsWith(":") ? share : 0;
  return " ".repeat(left) + text + " ".repeat(spare - left);
}

/** Writes each row as a paragraph, with a line for each cell. Stops once it is past `maxLength`. */
function asRecords({ rows: [header = [], ...body] }: Table, maxLength: number): Formatted {
  const filled = new Set(body.flatMap((row) => row.flatMap(({ text }, at) => (text ? at : []))));
  const output = new TextBuilder();
  const writeLine = (gap: string, label?: Formatted, cell?: Formatted): void => {
    if (output.text !== "") output.put(gap);
    if (label?.text) {
      output.open({ type: "bold" });
      output.append(label);
      output.close();
      if (cell) output.put(/[:：]$/.test(label.text) ? " " : ": ");
    }
    if (cell) output.append(cell);
  };
  for (const row of body) {
    let gap = "\n\n";
    for (const [column, cell] of row.entries()) {
      if (output.text.length > maxLength) return output;
      if (cell.text === "") continue;
      writeLine(gap, header[column], cell);
      gap = "\n";
    }
  }
  // The names of empty columns would be lost otherwise.
  const unused = header.filter(({ text }, column) => text !== "" && !filled.has(column));
  for (const [index, label] of unused.entries()) writeLine(index === 0 ? "\n\n" : ", ", label);
  return output;
}

import type { Token } from "markdown-it";
import { type Formatted, TextBuilder } from "./formatted.js";
import { writeInline } from "./inline.js";
import { parseBlocks } from "./parser.js";
import { layOutTable, readTable } from "./table.js";

/** Text in which this finds nothing has no Markdown, and is sent exactly as it was typed. */
const MARKUP = /[*_~`[\\|]|^(?:[ \t>#+-]|\d+[.)])| $/m;
/**
 * Longer text is sent unformatted, since the parser takes hundreds of bytes for each line and mark.
 */
const MAX_SOURCE = 250_000;
const MAX_LINES = 10_000;
const INDENT = "   ";

/** Turns Markdown of any length into text and styles. What is not clearly markup stays as typed. */
export function format(markdown: string): Formatted {
  // Half a surrogate pair is not valid in a request.
  const source = markdown.replace(/\r\n?/g, "\n").replace(/[\p{Cs}\0]/gu, "\ufffd");
  if (!MARKUP.test(source) || isTooLong(source)) return { text: source, spans: [] };
  try {
    const { text, spans } = new BlockWriter(withFencesOnOwnLines(source)).write();
    return { text, spans };
  } catch {
    // A stored reply is rendered again at each start, so a parser's fault must not stop it.
    return { text: source, spans: [] };
  }
}

const isTooLong = (source: string): boolean =>
  source.length > MAX_SOURCE || source.split("\n", MAX_LINES + 1).length > MAX_LINES;

/**
 * Moves a code fence that opens after a colon to a line of its own. Otherwise Markdown would miss
 * that fence, and take the closing fence as the start of a code block.
 */
function withFencesOnOwnLines(source: string): string {
  let fence = "";
  return source.replace(
    /^([ >]*(?![ >]))([^`\n]*: ?)?(`{3,})([^`\n]*)$/gm,
    (line: string, indent: string, lead: string | undefined, run: string, info: string) => {
      if (fence) {
        if (!lead && run.length >= fence.length && info.trim() === "") fence = "";
        return line;
      }
      if (lead && !/^[\w#+.-]*$/.test(info)) return line;
      fence = run;
      return lead ? `${indent}${lead}\n${indent}${run}${info}` : line;
    },
  );
}

/** Writes each block on the line where it was typed, so that blank lines stay as they are. */
class BlockWriter {
  readonly #output = new TextBuilder();
  readonly #lines: string[];
  readonly #tokens: Token[];
  /** The line of the source that the output has reached. */
  #line = 0;
  /** Whether the output's last line already holds a list's marker. */
  #isAfterMarker = false;
  /** The indentation inside each open list item and quote. */
  readonly #indents: string[] = [];
  /** For each open list, whether its bullets stay as typed. */
  readonly #typedBullets: boolean[] = [];
  /**
   * How many characters the remaining tables may take. A table that is written as records repeats
   * its header for each row, so without a limit the output could grow quadratically.
   */
  #tableBudget: number;

  constructor(source: string) {
    this.#lines = source.split("\n");
    this.#tokens = parseBlocks(source);
    this.#tableBudget = 20_000 + 3 * source.length;
  }

  write(): Formatted {
    for (const [index, token] of this.#tokens.entries()) {
      const [first, end] = token.map ?? [this.#line, this.#line + 1];
      if (first > this.#line) {
        this.#output.put("\n".repeat(first - this.#line));
        this.#isAfterMarker = false;
      }
      this.#writeToken(token, index, first, end);
      this.#line = token.nesting === 0 ? end - 1 : first;
    }
    return this.#output;
  }

  #writeToken(token: Token, index: number, first: number, end: number): void {
    const output = this.#output;
    switch (token.type) {
      case "paragraph_open":
        this.#startText();
        if (token.level === 0) output.put(this.#typedIndent(first));
        break;
      case "heading_open":
        this.#startText();
        output.open({ type: "heading", level: token.markup.length });
        break;
      case "heading_close":
        output.close();
        break;
      case "inline":
        writeInline(output, token.content, (text) => this.#putProse(text));
        break;
      case "blockquote_open":
        this.#startBlock();
        output.open({ type: "blockquote" });
        this.#indents.push("");
        break;
      case "blockquote_close":
        output.close();
        this.#indents.pop();
        break;
      case "bullet_list_open":
      case "ordered_list_open": {
        // Beside a line that begins with a plus, a minus belongs to a diff and is not a bullet.
        const isDiff = [first - 1, end].some((line) => this.#lines[line]?.startsWith("+"));
        this.#typedBullets.push(token.markup === "+" || (isDiff && !this.#isBlank(end - 1)));
        break;
      }
      case "bullet_list_close":
      case "ordered_list_close":
        this.#typedBullets.pop();
        break;
      case "list_item_open":
        this.#openItem(token, index, first);
        break;
      case "list_item_close":
        this.#indents.pop();
        break;
      case "fence":
        this.#writeFence(token, end - first);
        break;
      case "code_block":
        this.#writeIndented(token, first, end);
        break;
      case "table":
        this.#writeTable(token.content);
        break;
      case "hr":
        this.#writeRule(token, first);
        break;
      case "typed":
        this.#startText();
        output.put(token.content);
    }
  }

  #isBlank(line: number): boolean {
    return !this.#lines[line]?.trim();
  }

  #typedIndent(line: number): string {
    return /^[ \t]*/.exec(this.#lines[line] ?? "")?.[0] ?? "";
  }

  #putIndent(): void {
    const indent = this.#indents.at(-1);
    if (indent) this.#output.put(indent, { type: "marker" });
  }

  #startText(): void {
    if (!this.#isAfterMarker) this.#putIndent();
    this.#isAfterMarker = false;
  }

  /** Starts a code block, table or quote at the start of a line, where platforms expect it. */
  #startBlock(): void {
    if (this.#isAfterMarker) this.#output.put("\n");
    this.#isAfterMarker = false;
  }

  #putProse(text: string): void {
    for (const [index, line] of text.split(/(?<! ) +\n|\n/).entries()) {
      if (index > 0) {
        this.#output.put("\n");
        this.#putIndent();
      }
      this.#output.put(line);
    }
  }

  #openItem(item: Token, index: number, line: number): void {
    const below = this.#tokens[index + 1];
    const outer = this.#indents.at(-1) ?? this.#typedIndent(line);
    const isEmpty = below?.type === "list_item_close";
    const isTyped = item.info !== "" || isEmpty || this.#typedBullets.at(-1);
    const marker = isTyped ? item.info + item.markup : "•";
    this.#output.put(`${this.#isAfterMarker ? "" : outer}${marker} `, { type: "marker" });
    this.#indents.push(outer + INDENT);
    this.#isAfterMarker = true;
    const text = this.#tokens[index + 2];
    if (text?.type !== "inline") return;
    text.content = text.content.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☑ ");
  }

  #writeFence({ content, info, markup }: Token, lines: number): void {
    this.#startBlock();
    if (content.trim() === "") {
      const isClosed = lines > content.split("\n").length;
      this.#output.put(`${markup}${info}${isClosed ? `\n${content}${markup}` : ""}`);
      return;
    }
    const language = /^[\w#+.-]{1,32}(?=\s|$)/.exec(info.trim())?.[0];
    const caption = info.trim().slice(language?.length).trim();
    if (caption) this.#output.put(`${caption}\n`);
    this.#output.put(content.replace(/\n$/, ""), { type: "pre", ...(language && { language }) });
  }

  /**
   * Writes indented code with the four spaces that Markdown removes, since the lines around the
   * block may be part of the same code.
   */
  #writeIndented({ content, level }: Token, first: number, end: number): void {
    this.#startBlock();
    const code =
      level === 0
        ? this.#lines.slice(first, end).join("\n")
        : content.slice(0, -1).replace(/^(?=.)/gm, "    ");
    let above = first - 1;
    while (above > 0 && this.#isBlank(above)) above--;
    const continuesText = level === 0 && this.#typedIndent(above) !== "";
    this.#output.put(code, continuesText ? undefined : { type: "pre" });
  }

  #writeTable(source: string): void {
    this.#startBlock();
    const table = layOutTable(readTable(source), this.#tableBudget);
    this.#tableBudget = table ? this.#tableBudget - table.text.length : 0;
    if (table?.text) this.#output.append(table);
    else this.#output.put(source);
  }

  /**
   * Draws a rule only for a short run of dashes between blank lines. Dashes next to text underline
   * it or divide YAML, and a long run is a blank to fill in, so those stay as typed.
   */
  #writeRule({ level, markup }: Token, line: number): void {
    this.#startText();
    const isRule = markup.length <= 4 && this.#isBlank(line - 1) && this.#isBlank(line + 1);
    const typed = level === 0 ? this.#lines[line] : undefined;
    this.#output.put(isRule ? "———" : (typed ?? markup));
  }
}

import { listOf } from "@turnkeeper/channel-kit";
import type { Attachment } from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Me } from "../identity.js";
import { contentsOf } from "./attachments.js";
import { codeBlock, type Formatted, quoteLines } from "./formatting.js";
import { boolean, lenient, number, partySchema, string, type WireEntity } from "./wire.js";

/** Telegram allows 16 levels. This only keeps a malformed message from overflowing the stack. */
const MAX_DEPTH = 100;
const MAX_COLUMNS = 20;

const unknown = z.unknown();
const list = z.array(unknown);

const textSchema = lenient({
  type: string,
  text: unknown,
  button: unknown,
  alternative_text: string,
  expression: string,
  url: string,
  email_address: string,
  phone_number: string,
  user: partySchema,
  unix_time: number,
});

const cellSchema = lenient({ text: unknown, colspan: z.int().min(1), rowspan: z.int().min(1) });
const itemSchema = lenient({
  label: string,
  value: number,
  blocks: list,
  has_checkbox: boolean,
  is_checked: boolean,
});
const blockSchema = lenient({
  type: string,
  text: unknown,
  summary: unknown,
  credit: unknown,
  caption: unknown,
  blocks: list,
  buttons: list,
  size: z.int().min(1).max(6),
  language: string,
  expression: string,
  items: listOf(itemSchema),
  cells: listOf(listOf(cellSchema)),
}).loose();
type Block = z.infer<typeof blockSchema>;

/** Turns a tree of rich text into a text with entities, which have the same names. */
function flatten(root: unknown): Formatted {
  let text = "";
  const entities: WireEntity[] = [];
  function visit(value: unknown, depth: number): void {
    if (depth > MAX_DEPTH) return;
    if (typeof value === "string") text += value;
    else if (Array.isArray(value)) for (const child of value) visit(child, depth + 1);
    else {
      const { data: node } = textSchema.safeParse(value);
      if (!node) return;
      const { type = "", user, unix_time, email_address: email, phone_number: phone } = node;
      const offset = text.length;
      const formula = node.expression && `$${node.expression}$`;
      visit(node.text ?? node.button ?? node.alternative_text ?? formula, depth + 1);
      const isShown = text.slice(offset) === (email ?? phone);
      const url = isShown
        ? ""
        : (node.url ?? (email ? `mailto:${email}` : phone && `tel:${phone}`));
      const length = text.length - offset;
      if (length > 0) entities.push({ type, offset, length, url, user, unix_time });
    }
  }
  visit(root, 0);
  return { text, entities };
}

/** A rich message as Markdown. `write` gets each run of text in it, from first to last. */
export function readRich(
  message: unknown,
  me: Me,
  write: (run: Formatted) => string,
): { text: string; attachments: Attachment[] } {
  const attachments: Attachment[] = [];
  const inline = (value: unknown): string => write(flatten(value));
  const paragraphs = (parts: string[]): string => parts.filter(Boolean).join("\n\n");
  const credited = (credit: unknown): string => (credit ? `— ${inline(credit)}` : "");

  function blocks(values: unknown[] = [], depth: number): string[] {
    if (depth > MAX_DEPTH) return [];
    return values.flatMap((value) => {
      const { data } = blockSchema.safeParse(value);
      return data ? block(data, depth + 1) : [];
    });
  }

  function listItem(item: z.infer<typeof itemSchema>, depth: number): string {
    const marker = item.value === undefined ? "- " : `${item.label?.trim() || `${item.value}.`} `;
    const box = item.has_checkbox ? `[${item.is_checked ? "x" : " "}] ` : "";
    const body = blocks(item.blocks, depth).filter(Boolean).join("\n");
    return marker + box + body.replaceAll("\n", `\n${" ".repeat(marker.length)}`);
  }

  function table(cells: NonNullable<Block["cells"]>): string {
    // Markdown has no merged cells, so the places that one covers stay empty.
    const rows = cells.map((): string[] => []);
    for (const [y, row] of rows.entries()) {
      let x = 0;
      for (const { text, colspan = 1, rowspan = 1 } of cells[y] ?? []) {
        while (row[x] !== undefined) x += 1;
        for (const covered of rows.slice(y, y + rowspan)) {
          for (let dx = 0; dx < Math.min(colspan, MAX_COLUMNS); dx += 1) covered[x + dx] = "";
        }
        row[x] = inline(text).replaceAll("|", "\\|").replaceAll("\n", "<br>");
      }
    }
    const length = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const line = (row: string[]): string => `| ${row.join(" | ")} |`;
    const [head, ...body] = rows;
    if (!head || length === 0) return "";
    const header = Array.from({ length }, (_, x) => head[x] ?? "");
    return [header, header.map(() => "---"), ...body].map(line).join("\n");
  }

  function block(node: Block, depth: number): string {
    const { type = "", text, caption } = node;
    if (type === "heading") return `${"#".repeat(node.size ?? 1)} ${inline(text)}`;
    if (type === "pre") return codeBlock(flatten(text).text, node.language);
    if (type === "divider") return "---";
    // Any other block, also of a new kind, is written as whichever of the following parts it has.
    const contents = contentsOf(node, me);
    attachments.push(...contents);
    const body = paragraphs([
      node.summary ? `**${inline(node.summary)}**` : "",
      inline(text),
      node.expression ? `$$\n${node.expression}\n$$` : "",
      (node.items ?? []).map((item) => listItem(item, depth)).join("\n"),
      table(node.cells ?? []),
      ...blocks(node.blocks, depth),
      (node.buttons ?? []).map(inline).join(", "),
      contents.map(({ name }) => `[${name}]`).join(" "),
      inline(caption),
      credited(node.credit ?? Object(caption).credit),
    ]);
    return type.endsWith("quote") ? quoteLines(body) : body;
  }

  return { text: paragraphs(blocks(blockSchema.safeParse(message).data?.blocks, 0)), attachments };
}

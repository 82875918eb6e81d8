import type { Formatted, Span } from "@turnkeeper/markdown";
import type { MessageEntity } from "grammy/types";

const TAB = "    ";

/** Telegram turns a tab into one space, even in code. */
export function withoutTabs(whole: Formatted): Formatted {
  const { text, spans } = whole;
  if (!text.includes("\t")) return whole;
  const moved = new Uint32Array(text.length + 1);
  for (let from = 0, to = 0; from < text.length; moved[++from] = to)
    to += text[from] === "\t" ? TAB.length : 1;
  return {
    text: text.replaceAll("\t", TAB),
    spans: spans.map((span) => ({
      ...span,
      start: moved[span.start] ?? 0,
      end: moved[span.end] ?? 0,
    })),
  };
}

export function entitiesOf({ spans }: Formatted): MessageEntity[] {
  const entities: MessageEntity[] = [];
  const ends = new Map<MessageEntity["type"], number>();
  const isIn = (type: MessageEntity["type"], span: Span): boolean =>
    (ends.get(type) ?? 0) > span.start;
  for (const span of spans) {
    const entity = entityOf(span);
    // Telegram nests no style in itself, and no code in a link.
    if (!entity || isIn(entity.type, span)) continue;
    if (entity.type === "code" && isIn("text_link", span)) continue;
    ends.set(entity.type, span.end);
    entities.push(entity);
  }
  return entities;
}

function entityOf(span: Span): MessageEntity | undefined {
  const [offset, length] = [span.start, span.end - span.start];
  switch (span.type) {
    case "marker":
      return undefined;
    case "heading":
      return { type: "bold", offset, length };
    case "link":
      return { type: "text_link", url: span.url, offset, length };
    case "pre":
      return { type: "pre", ...(span.language && { language: span.language }), offset, length };
    default:
      return { type: span.type, offset, length };
  }
}

/** What an entity adds to the text when a part goes without formatting. */
export const linkSuffix = (entity: MessageEntity): string =>
  entity.type === "text_link" ? ` (${entity.url})` : "";

/** An upper bound on the entities that Telegram counts: it splits emphasis around nested entities. */
export function countAfterSplitting(entities: readonly MessageEntity[]): number {
  let count = entities.length;
  let around: MessageEntity[] = [];
  for (const entity of entities) {
    const end = entity.offset + entity.length;
    around = around.filter(({ offset, length }) => offset + length > entity.offset);
    for (const { offset, length } of around)
      count += Number(offset < entity.offset) + Number(offset + length > end);
    if (["bold", "italic", "strikethrough"].includes(entity.type)) around.push(entity);
  }
  return count;
}

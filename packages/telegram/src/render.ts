import { type Part, splitText } from "@turnkeeper/core/adapter";
import type { MessageEntity } from "grammy/types";
import { type Formatted, formatMarkdown } from "./markdown.js";

export interface TelegramPart extends Part {
  entities?: MessageEntity[];
}

const MAX_TEXT = 4096;
/** Telegram's limit is about 100, and it adds entities of its own for URLs and mentions. */
const MAX_ENTITIES = 90;
/** Telegram refuses a text that has nothing else. */
const VISIBLE = /[^\s\p{Cc}\u200b-\u200f\u202e\u2800]/u;

export function render(markdown: string): TelegramPart[] {
  const source = markdown.replace(/\p{Cs}/gu, "\ufffd");
  const formatted = formatMarkdown(source);
  return toParts(VISIBLE.test(formatted.text) ? formatted : { text: source, entities: [] });
}

/** The part without its formatting, and with the address of each link written out. */
export function plainText({ text, entities = [] }: TelegramPart): string {
  let plain = "";
  let done = 0;
  for (const entity of entities) {
    const end = entity.offset + entity.length;
    if (entity.type !== "text_link") continue;
    plain += text.slice(done, end) + writtenOut(entity);
    done = end;
  }
  return plain + text.slice(done);
}

const writtenOut = (entity: MessageEntity): string =>
  entity.type === "text_link" ? ` (${entity.url})` : "";

function toParts({ text, entities }: Formatted): TelegramPart[] {
  const within = (start: number, end: number): MessageEntity[] =>
    entities.filter(({ offset, length }) => length > 0 && offset < end && offset + length > start);

  // Counting the addresses lets `plainText` fit too, and keeps far below the limit on entity data.
  function fits(start: number, end: number): boolean {
    const inside = within(start, end);
    const length = inside.reduce((sum, entity) => sum + writtenOut(entity).length, end - start);
    return inside.length <= MAX_ENTITIES && length <= MAX_TEXT;
  }

  return splitText(text, MAX_TEXT, fits).flatMap((range): TelegramPart[] => {
    const whole = text.slice(range.start, range.end).trimEnd();
    if (!VISIBLE.test(whole)) return [];
    // Only empty lines go from the front, since code may begin with its indentation.
    const start = range.start + whole.lastIndexOf("\n", whole.search(/\S/)) + 1;
    const end = range.start + whole.length;
    const clipped = within(start, end).map((entity) => {
      const from = Math.max(entity.offset, start);
      const length = Math.min(entity.offset + entity.length, end) - from;
      return { ...entity, offset: from - start, length };
    });
    return [{ text: text.slice(start, end), ...(clipped.length > 0 && { entities: clipped }) }];
  });
}

// Turnkeeper 0.1.0 journalled only how many parts of a reply it had sent. This folder holds that
// release's renderer, which alone knows where they ended. Any change to it can lose text.

import { splitText } from "@turnkeeper/core/adapter";
import type { MessageEntity } from "grammy/types";
import { writtenOut } from "../entities.js";
import type { TelegramPart } from "../render.js";
import { type Formatted, formatMarkdown } from "./markdown.js";

const MAX_TEXT = 4096;
/** Telegram's limit is about 100, and it adds entities of its own for URLs and mentions. */
const MAX_ENTITIES = 90;
/** Telegram refuses a text that has nothing else. */
const VISIBLE = /[^\s\p{Cc}\u200b-\u200f\u202e\u2800]/u;

export function legacyParts(markdown: string): TelegramPart[] {
  const source = markdown.replace(/\p{Cs}/gu, "\ufffd");
  const formatted = formatMarkdown(source);
  return toParts(VISIBLE.test(formatted.text) ? formatted : { text: source, entities: [] });
}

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

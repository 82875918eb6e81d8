import type { Part } from "@turnkeeper/core/adapter";
import { type Formatted, format, split } from "@turnkeeper/markdown";
import type { MessageEntity } from "grammy/types";
import { countAfterSplitting, entitiesOf, linkSuffix, withoutTabs } from "./entities.js";

export interface TelegramPart extends Part {
  entities?: MessageEntity[];
}

const MAX_TEXT = 4096;
/** Telegram's limit is about 100, and it adds entities of its own for URLs and mentions. */
const MAX_ENTITIES = 90;
/** Telegram refuses a text that has no visible character. */
const VISIBLE = /[^\s\p{Cc}\u200b-\u200f\u202e\u2800]/u;

export function render(markdown: string, most?: number): TelegramPart[] {
  return split(withoutTabs(format(markdown)), MAX_TEXT, fits, { most, visible: VISIBLE }).map(
    (part) => {
      const entities = entitiesOf(part);
      return { text: part.text, ...(entities.length > 0 && { entities }) };
    },
  );
}

/** The part without its formatting, and with the address of each link written out. */
export function plainText({ text, entities = [] }: TelegramPart): string {
  let plain = "";
  let done = 0;
  for (const entity of entities) {
    const end = entity.offset + entity.length;
    if (entity.type !== "text_link") continue;
    plain += text.slice(done, end) + linkSuffix(entity);
    done = end;
  }
  return plain + text.slice(done);
}

// Counting the addresses lets `plainText` fit too, and keeps far below the limit on entity data.
function fits(part: Formatted): boolean {
  const entities = entitiesOf(part);
  const length = entities.reduce((sum, entity) => sum + linkSuffix(entity).length, 0);
  return countAfterSplitting(entities) <= MAX_ENTITIES && part.text.length + length <= MAX_TEXT;
}

import type { Part } from "@turnkeeper/core/adapter";
import { type Formatted, format, type Span, split } from "@turnkeeper/markdown";
import { escapeText, textBlock } from "./blocks.js";

/** `chat.update` takes no longer `text`. Bytes are counted, which is the stricter reading. */
const MOST_TEXT = 4000;
/** Slack has refused blocks of about 13,000 characters in all. The rest is room for buttons. */
const MOST_JSON = 10_000;

export interface SlackPart extends Part {
  spans?: Span[];
}

const fits = (part: Formatted): boolean =>
  Buffer.byteLength(escapeText(part.text)) <= MOST_TEXT &&
  JSON.stringify(textBlock(part)).length <= MOST_JSON;

export const render = (markdown: string, most?: number): SlackPart[] =>
  split(format(markdown), MOST_TEXT, fits, { most });

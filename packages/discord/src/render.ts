import type { Part } from "@turnkeeper/core/adapter";
import { format, split } from "@turnkeeper/markdown";
import { toMarkup } from "./dialect.js";
import { unsent } from "./unsent.js";

const LIMIT = 2000;

export function render(markdown: string): Part[] {
  return split(format(markdown), LIMIT, (part) => toMarkup(part).length <= LIMIT).map((part) => ({
    text: toMarkup(part),
  }));
}

/** What is left of a reply of which Turnkeeper 0.1.0 sent `sent` parts. */
export function renderRest(markdown: string, sent: number): Part[] {
  return sent > 0 ? unsent(markdown, sent) : render(markdown);
}

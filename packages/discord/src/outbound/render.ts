import type { Part } from "@turnkeeper/core/adapter";
import { type Formatted, format, split } from "@turnkeeper/markdown";
import { toMarkup } from "./dialect.js";

const LIMIT = 2000;

export function render(markdown: string, most?: number): Part[] {
  const fits = (part: Formatted): boolean => toMarkup(part).length <= LIMIT;
  return split(format(markdown), LIMIT, fits, { most }).map((part) => ({
    text: toMarkup(part),
  }));
}

import type { Part } from "@turnkeeper/core/adapter";
import { format, split } from "@turnkeeper/markdown";
import { toMarkup } from "./dialect.js";

const LIMIT = 2000;

export function render(markdown: string): Part[] {
  return split(format(markdown), LIMIT, (part) => toMarkup(part).length <= LIMIT).map((part) => ({
    text: toMarkup(part),
  }));
}

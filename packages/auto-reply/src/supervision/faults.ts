import type { Report } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";
import type { Services } from "../scope.js";

const LONGEST_ERROR = 300;
const SHORTEST_QUOTE = 4;

/** An error's message without the words of `given`, however the message cuts or escapes those words. */
export function describeWithout(error: unknown, given: readonly string[]): string {
  if (given.length === 0) return describeError(error);
  const isGiven = (word: string): boolean =>
    given.some((text) => text === word || (word.length >= SHORTEST_QUOTE && text.includes(word)));
  return describeError(error)
    .slice(0, LONGEST_ERROR)
    .replace(/[\p{L}\p{N}]+/gu, (word) => (isGiven(word) ? "…" : word));
}

/** Every text and number in a value, for `describeWithout` to leave out. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(textsIn);
  return [String(value)];
}

/** Reports that a call failed. Its error may quote the chat text that the call was `given`. */
export function reportFault(
  { scope, id }: { scope: Pick<Services, "report">; id: string },
  { level = "error", event, what }: { level?: Report["level"]; event: string; what: string },
  error: unknown,
  given: readonly string[] = [],
): void {
  const message = `${what}: ${describeWithout(error, given)}`;
  scope.report({ level, event, message, conversation: id });
}

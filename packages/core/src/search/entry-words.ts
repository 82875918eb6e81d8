import type { NewEntry } from "../engine/machine.js";
import { spokenText } from "../engine/queue/search.js";
import { monthWord } from "./dates.js";
import { indexWords } from "./words.js";

/**
 * The words under which an index files an entry: those of its text, and one for its month in UTC.
 * Stores keep these, so a change here needs a schema step that indexes them again.
 */
export function entryWords(entry: NewEntry): string[] {
  const words = indexWords(spokenText(entry) ?? "");
  const date = new Date(entry.type === "message" ? entry.message.sentAt : entry.at);
  if (words.length === 0 || !(date.getUTCFullYear() > 0)) return words;
  return [...new Set([...words, monthWord(date.getUTCMonth() + 1, date.getUTCFullYear())])];
}

import { monthWord } from "../../search/dates.js";
import { indexWords } from "../../search/words.js";
import type { AnyEntry } from "../kernel/entry.js";
import { spokenText } from "./spoken-text.js";
import { isTalk } from "./talk.js";

/**
 * The words under which an index files an entry: the words of its text, and one for its month in
 * UTC. Stores keep these words, so a change here needs a schema migration that rebuilds the index.
 */
export function entryWords(entry: AnyEntry): string[] {
  const words = indexWords(spokenText(entry) ?? "");
  const date = new Date(
    isTalk(entry) && entry.type === "message" ? entry.message.sentAt : entry.at,
  );
  if (words.length === 0 || !(date.getUTCFullYear() > 0)) return words;
  return [...new Set([...words, monthWord(date.getUTCMonth() + 1, date.getUTCFullYear())])];
}

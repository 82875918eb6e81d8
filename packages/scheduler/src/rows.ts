// What both stores keep in their tables for a conversation and for an entry.

import {
  channelId,
  decodeEntry,
  describeError,
  type Entry,
  entryReferences,
  entryWords,
  Fault,
  parseConversationId,
} from "@turnkeeper/core/adapter";
import * as z from "zod";

export const channelOf = (conversation: string): string =>
  channelId(parseConversationId(conversation));

/** What the table `words` has for an entry: a search uses its words, and a deletion its references. */
export const termsOf = (entry: Entry): string[] => entryWords(entry).concat(entryReferences(entry));

export interface Row {
  seq: number;
  body: string;
}

/** Whether an entry failed to decode because it is damaged, and not because it is of a later format. */
export const isMalformed = (error: unknown): boolean =>
  error instanceof SyntaxError || error instanceof z.ZodError;

/** Throws a permanent fault for an entry that cannot be read. `remedy` says how to mend damage. */
export function decodeRow(conversation: string, { seq, body }: Row, remedy: string): Entry {
  try {
    return decodeEntry(seq, body);
  } catch (error) {
    // A parser's error quotes the entry, so that error is not passed on.
    const damaged = `Entry ${seq} of ${conversation} is damaged. ${remedy}`;
    throw new Fault("permanent", isMalformed(error) ? damaged : describeError(error));
  }
}

import * as z from "zod";
import type { AnyEntry, StoredEntry } from "./kernel/entry.js";
import type { Entry } from "./machine.js";
import { entrySchema } from "./tables.js";
import { upgrade } from "./upgrade.js";

/** The format that is written. Raise it with the first change of an entry after a release. */
const JOURNAL_FORMAT = 3;
const stampedSchema = z.looseObject({ v: z.number() });

/** An entry as stores keep it: JSON that names its format, and holds no NUL or lone surrogate. */
export function encodeEntry(entry: AnyEntry): string {
  return JSON.stringify({ v: JOURNAL_FORMAT, ...entry, seq: undefined });
}

/** Reads and checks an entry of this or any earlier format. */
export function decodeEntry(seq: number, encoded: string): StoredEntry {
  const { v: format, ...stored } = stampedSchema.parse(JSON.parse(encoded));
  if (format > JOURNAL_FORMAT) {
    throw new Error(
      `The journal has an entry in format ${format}, and this Turnkeeper reads up to format ${JOURNAL_FORMAT}. Upgrade Turnkeeper.`,
    );
  }
  const entry = entrySchema.parse(format < JOURNAL_FORMAT ? upgrade(stored) : stored);
  return { ...(entry as AnyEntry), seq };
}

/** Gives a store's entries their exact types, which `decodeEntry` has checked. */
export const knownEntries = (entries: readonly StoredEntry[]): Entry[] => entries as Entry[];

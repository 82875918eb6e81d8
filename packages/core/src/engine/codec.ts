import * as z from "zod";
import { type Entry, entrySchema, type NewEntry } from "./machine.js";
import { formatOf } from "./tables.js";

const JOURNAL_FORMAT = 2;
const versionSchema = z.object({ v: z.number() });

/**
 * An entry as stores keep it: JSON that names the oldest format that can hold it, so that a reader
 * never drops a field in silence. It holds no NUL or lone surrogate.
 */
export function encodeEntry(entry: NewEntry): string {
  const stamped = { v: formatOf(entry), ...entry };
  return JSON.stringify("seq" in entry ? { ...stamped, seq: undefined } : stamped);
}

export function decodeEntry(seq: number, encoded: string): Entry {
  const json: unknown = JSON.parse(encoded);
  const { v } = versionSchema.parse(json);
  if (v > JOURNAL_FORMAT) {
    throw new Error(
      `The journal has an entry in format ${v}, and this Turnkeeper reads up to format ${JOURNAL_FORMAT}. Upgrade Turnkeeper.`,
    );
  }
  return Object.assign(entrySchema.parse(json), { seq });
}

import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { basename } from "node:path";
import type { Entry, SpokenLine, Store } from "@turnkeeper/core";
import { describeError, pages } from "@turnkeeper/core/internal";
import { parseMemoryFile } from "@turnkeeper/session-memory/internal";
import { readText } from "../text-file.js";

/** A note is read in one piece. */
const MOST_NOTE_MB = 16;
/** The sections of one note are dated a millisecond apart, so all lie within this time. */
const SAME_NOTE_MS = 60_000;

export const isNoteFile = (path: string): boolean => /\.(md|markdown|txt)$/i.test(path);

export interface Note {
  lines: SpokenLine[];
  /** Whether the lines carry the time of the file's last change, for want of a better date. */
  isUndated: boolean;
}

export function readNote(path: string, timeZone: string): Note {
  const { size, mtimeMs } = statSync(path);
  if (size > MOST_NOTE_MB * 1e6)
    throw new Error(`${path}: A note may have ${MOST_NOTE_MB} MB. Split it into smaller files.`);
  const text = readText(path);
  const modifiedAt = Math.floor(Math.min(mtimeMs, Date.now()));
  try {
    const dated = parseMemoryFile(text, { name: basename(path), modifiedAt, timeZone });
    const first = dated[0]?.at ?? 0;
    // A future day in a name is what the note is about, and not when it was written.
    const lines =
      first > Date.now() ? dated.map((it) => ({ ...it, at: it.at - first + modifiedAt })) : dated;
    return { lines, isUndated: lines[0]?.at === modifiedAt };
  } catch (error) {
    throw new Error(`${path}: ${describeError(error)}`);
  }
}

/** Names a line by its words alone. It is a digest, so that a set of keys holds no text. */
export const lineKey = ({ role, text }: SpokenLine): string =>
  createHash("sha256").update(`${role}:${text.trim()}`).digest("base64");

/**
 * Makes a function that leaves out the sections which the conversation has already. `importHistory`
 * recognises a line by its text and exact time, but editing a note changes the times of its
 * unchanged sections. `keys` has the `lineKey` of every section that will be asked about.
 */
export async function newSectionsFilter(
  store: Store,
  conversation: string,
  keys: ReadonlySet<string>,
): Promise<(note: Note) => SpokenLine[]> {
  const times = new Map<string, number[]>();
  const imported = pages((range) => store.read(conversation, range), { types: ["imported"] });
  for await (const page of keys.size > 0 ? imported : [])
    for (const entry of page as (Entry & SpokenLine)[]) {
      const key = lineKey(entry);
      if (keys.has(key) && !times.get(key)?.push(entry.at)) times.set(key, [entry.at]);
    }
  return ({ lines, isUndated }) =>
    lines.filter(
      (line) =>
        !times.get(lineKey(line))?.some((at) => isUndated || Math.abs(at - line.at) < SAME_NOTE_MS),
    );
}

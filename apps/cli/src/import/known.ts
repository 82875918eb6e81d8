import type { Entry, SpokenLine, Store } from "@turnkeeper/core";
import { pages } from "@turnkeeper/core/internal";
import { lineKey, type PastFile } from "./files.js";

/** The sections of one note are dated a millisecond apart, so all lie within this time. */
const SAME_NOTE_MS = 60_000;

/** For each of `lines`, the times under which the same text has been imported before. */
async function importedTimes(
  store: Store,
  conversation: string,
  lines: readonly SpokenLine[],
): Promise<Map<string, number[]>> {
  const times = new Map(lines.map((line): [string, number[]] => [lineKey(line), []]));
  if (times.size === 0) return times;
  for await (const page of pages((range) => store.read(conversation, range), {
    types: ["imported"],
  }))
    for (const entry of page as (Entry & SpokenLine)[]) times.get(lineKey(entry))?.push(entry.at);
  return times;
}

/**
 * Leaves out the sections of notes that the conversation has already. `importHistory` recognises a
 * line by its text and exact time, but editing a note changes the times of its unchanged sections.
 */
export async function withoutKnownNotes(
  store: Store,
  conversation: string,
  files: readonly PastFile[],
): Promise<PastFile[]> {
  const notes = files.flatMap(({ isMemory, lines }) => (isMemory ? lines : []));
  const times = await importedTimes(store, conversation, notes);
  return files.map((file) => {
    const isKnown = (line: SpokenLine): boolean =>
      (times.get(lineKey(line)) ?? []).some(
        (at) => file.isUndated || Math.abs(at - line.at) < SAME_NOTE_MS,
      );
    return file.isMemory ? { ...file, lines: file.lines.filter((line) => !isKnown(line)) } : file;
  });
}

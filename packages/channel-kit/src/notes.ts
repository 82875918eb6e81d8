import type { Notes } from "@turnkeeper/core/adapter";

/** Reads one note. There are no notes before the bot has connected to its inbox. */
export const readNote = async (
  notes: Notes | undefined,
  key: string,
): Promise<string | undefined> => (await notes?.list(key))?.get(key);

/** Writes a note, unless it has that value already. */
export async function updateNote(notes: Notes, key: string, value: string): Promise<void> {
  if ((await readNote(notes, key)) !== value) await notes.set(key, value);
}

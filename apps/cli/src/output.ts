import { pipeline } from "node:stream/promises";
import { clip, spellOut } from "@turnkeeper/core/internal";

/** Writes to stdout at the reader's pace. A reader that leaves early, as `head` does, is no fault. */
export async function print(text: Iterable<string> | AsyncIterable<string>): Promise<void> {
  try {
    await pipeline(text, process.stdout, { end: false });
  } catch (error) {
    if (!(error instanceof Error && "code" in error && error.code === "EPIPE")) throw error;
  }
}

/** Shows the control characters that a terminal would obey, such as one that rubs out a line. */
export const showControls = (text: string): string =>
  text.replace(
    /[^\P{Cc}\n\t]/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );

export const plural = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

const NAME_CHARS = 32;

/** A name that somebody chose, made safe for one cell of a table. */
export const nameCell = (name = ""): string =>
  spellOut(clip(name.replace(/\s+/g, " "), NAME_CHARS));

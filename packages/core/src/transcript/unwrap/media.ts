import { parseJson } from "../rows/content.js";

/** The line that tells the model where a file is, or how many follow. */
export const MEDIA_NOTE =
  /\[media attached(?: \d+\/\d+)?: (?:\d+ files|(?:[~.]{0,2}\/|[A-Za-z]:\\|[a-z]+:\/\/|media\/).*)\]$/;

/** What a channel writes in place of a caption. */
const PLACEHOLDER = /^<media:([a-z]{1,20})>(?: \(\d+ [a-z]+\))?(?:\s+|$)/;
const NO_CAPTION = "[User sent media without caption]";
const QUOTED_SPEECH = /^\[Audio transcript \(machine-generated, untrusted\)\]: (".*")$/;

/** A section in which OpenClaw gives what a model heard or saw in a file. */
const SECTION =
  /(?:^|\n\n)\[(Audio|Image|Video)(?: \d+\/\d+)?\]\n(?=User text:\n|Transcript:\n|Description:\n)/;
const CAPTION = "User text:\n";
const RESULT = /(?:^|\n)(?:Transcript|Description):\n/;

/** The kinds of file that a message's notes name. */
export function kindsIn(notes: readonly string[]): string[] {
  return notes.flatMap((note) => {
    if (note.startsWith("<file ")) return ["document"];
    if (!/^\[media attached(?!: \d+ files\])/.test(note)) return [];
    return [/ \((image|audio|video)\//.exec(note)?.[1] ?? "document"];
  });
}

/** Removes the placeholder for a file from a caption, and returns the kind of that file. */
export function splitPlaceholder(text: string): { text: string; kinds: string[] } {
  if (text.trim() === NO_CAPTION) return { text: "", kinds: [] };
  const speech = parseJson(QUOTED_SPEECH.exec(text)?.[1] ?? '""');
  if (speech && typeof speech === "string") return { text: speech, kinds: ["audio"] };
  const [placeholder = "", kind] = PLACEHOLDER.exec(text) ?? [];
  return { text: text.slice(placeholder.length), kinds: kind ? [kind] : [] };
}

export interface MediaSections {
  /** The caption, still wrapped in its channel's envelope. */
  caption: string;
  /**
   * The transcripts of the person's audio. A picture's description is left out: a model wrote it.
   */
  speech: string[];
  kinds: string[];
}

export function readSections(text: string): MediaSections | undefined {
  const [before = "", ...parts] = text.split(SECTION);
  if (parts.length === 0 || (before !== "" && !before.startsWith(CAPTION))) return undefined;
  const read: MediaSections = { caption: before.slice(CAPTION.length), speech: [], kinds: [] };
  for (let at = 0; at < parts.length; at += 2) {
    const [kind = "", section = ""] = parts.slice(at, at + 2);
    const result = RESULT.exec(section);
    if (!result) return undefined;
    read.caption ||= section.slice(CAPTION.length, result.index);
    read.kinds.push(kind.toLowerCase());
    if (kind === "Audio") read.speech.push(section.slice(result.index + result[0].length));
  }
  return read;
}

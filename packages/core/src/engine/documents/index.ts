// The text of the files that people send. It is journalled in passages, which only `recall` reads.

import { splitText } from "../../text/split.js";
import { entryAt } from "../history/pages.js";
import { holdsMessage, readRevised } from "../history/revise.js";
import { talkReader } from "../history/talk.js";
import type { Read } from "../kernel/entry.js";
import type { Folds } from "../kernel/feature.js";
import type { FilePlan } from "../turn/files.js";
import type { DocumentEntry } from "./entries.js";
import type { Documents } from "./state.js";

export { entries } from "./entries.js";
export { initial, stateSchema } from "./state.js";

interface State {
  documents: Documents;
}
type FileKey = Pick<DocumentEntry, "message" | "attachment">;

/** A longer text is searchable only this far, which is about 400 pages. */
export const MOST_SEARCHABLE_CHARS = 1_000_000;
const PASSAGE_CHARS = 1000;
const NAME_CHARS = 200;
/** A file is fetched again only for a rerun or a new session, which come soon after its first turn. */
const REMEMBERED_FILES = 50;

const isSame = (a: FileKey, b: FileKey): boolean =>
  a.message === b.message && a.attachment === b.attachment;

export const fold: Folds<State, DocumentEntry> = {
  passage({ documents }, { message, attachment, seq }) {
    const file = { message, attachment, seq };
    const others = documents.filter((it) => !isSame(it, file));
    return { documents: [...others, file].slice(-REMEMBERED_FILES) };
  },
};

/** The entries for a file's text. There are none for a quoted file, or if the journal has the text. */
export function passagesOf(
  { message: item, attachment: file }: FilePlan,
  text: string,
  { documents }: State,
  at: number,
): DocumentEntry[] {
  if (!item) return [];
  const { sender, attachments = [] } = item.message;
  const key = { message: item.seq, attachment: attachments.indexOf(file) };
  if (documents.some((it) => isSame(it, key))) return [];
  const name = file.name.slice(0, NAME_CHARS);
  // Layout is of no use to a search, and would use up a passage's room.
  const plain = text
    .slice(0, MOST_SEARCHABLE_CHARS)
    .replace(/\s{2,}/g, (gap) => (gap.includes("\n") ? "\n" : " "));
  return splitText(plain, PASSAGE_CHARS)
    .map(({ start, end }) => plain.slice(start, end).trim())
    .filter((passage) => passage !== "")
    .map((passage) => ({ type: "passage", at, ...key, sender, name, text: passage }));
}

/** Whether a file's message has been neither deleted nor erased. A quoted file needs its quote too. */
export async function isStillSaid(
  { seq, message }: Pick<FilePlan, "seq" | "message">,
  state: { revisions: number },
  read: Read,
): Promise<boolean> {
  const readTalk = talkReader(read);
  const found = await readTalk(entryAt(seq));
  const left = (await readRevised(found, state, readTalk)).find(holdsMessage);
  return (message ? left : left?.message.quote) !== undefined;
}

// The entries from which history is read: what was said, and what later changed or erased it.

import type { DeskEntry } from "../desk/entries.js";
import * as desk from "../desk/entries.js";
import type { DocumentEntry } from "../documents/entries.js";
import * as documents from "../documents/entries.js";
import type { ErasureEntry } from "../erasure/entries.js";
import * as erasure from "../erasure/entries.js";
import type { ImportEntry } from "../imports/entries.js";
import * as imports from "../imports/entries.js";
import { type AnyEntry, type EntryOf, type EntryType, eraser, type Read } from "../kernel/entry.js";
import type { OutboxEntry } from "../outbox/entries.js";
import * as outbox from "../outbox/entries.js";
import type { QueueEntry } from "../queue/entries.js";
import * as queue from "../queue/entries.js";
import type { RevisionEntry } from "../revisions/entries.js";
import * as revisions from "../revisions/entries.js";

const TALK_TYPES = [
  "message",
  "prompt",
  "post",
  "said",
  "desk-said",
  "transcribed",
  "imported",
  "passage",
  "edited",
  "deleted",
  "erased",
] as const;

export type Talk = EntryOf<
  QueueEntry | OutboxEntry | DeskEntry | ImportEntry | DocumentEntry | RevisionEntry | ErasureEntry,
  (typeof TALK_TYPES)[number]
>;

/** Entries are checked when they are decoded, so the type alone tells the shape. */
export const isTalk = (entry: AnyEntry): entry is Talk =>
  TALK_TYPES.some((type) => type === entry.type);

/** Of a program's prompt or post, only the outside data that came with it is a line of the history. */
export const mayHoldData = (entry: Talk): entry is Extract<Talk, { type: "prompt" | "post" }> =>
  entry.type === "prompt" || entry.type === "post";

/** The `seq` of the message or the reply whose words the entry has. */
export function sourceSeq(entry: Talk): number {
  if (entry.type === "said") return entry.reply;
  return entry.type === "transcribed" || entry.type === "passage" ? entry.message : entry.seq;
}

export const talkReader =
  (read: Read): Read<Talk> =>
  async (range) =>
    (await read(range)).filter(isTalk);

export const eraseTalk = eraser(
  [queue, outbox, desk, imports, documents, revisions, erasure].flatMap(
    ({ entries }): readonly EntryType[] => entries,
  ),
);

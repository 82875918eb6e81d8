// Brings each entry up to date with the edits and erasures that follow it. An erasure is carried out
// by a running bot, so the journal may still hold words that must not be shown.

import type { Message } from "../../chat/message.js";
import { targetOf } from "../erasure/target.js";
import { entryAt, pages } from "../history/pages.js";
import { holdsMessage } from "../history/revise.js";
import type { EntryOf, Read } from "../kernel/entry.js";
import type { Entry, NewEntry } from "../machine.js";
import { isBlank } from "../queue/erase-message.js";
import { eraseEntry } from "../tables.js";

export interface Revisions {
  /** Whether retention is about to remove the entry. */
  isExpired(entry: Entry): boolean;
  erase(entry: Entry): Entry;
  /**
   * The message's latest version, or nothing if the entry is an edit that shows in another place. Call
   * this once for each entry, oldest first.
   */
  latest(
    entry: EntryOf<NewEntry, "message" | "edited">,
  ): Promise<{ message: Message; isEdited: boolean } | undefined>;
}

/** Keeps only the ids of edited and deleted messages in memory, and none of their text. */
export async function readRevisions(read: Read<Entry>): Promise<Revisions> {
  const lastEdits = new Map<string, number>();
  const messages = new Set<string | number>();
  const erasures: EntryOf<NewEntry, "erased">[] = [];
  let retention = { seq: 0, before: -Infinity };
  for await (const page of pages(read, { types: ["edited", "deleted", "erased"] })) {
    for (const entry of page) {
      if (entry.type === "edited") lastEdits.set(entry.message.id, entry.seq);
      if (entry.type === "deleted")
        for (const id of [...entry.ids, ...entry.seqs]) messages.add(id);
      if (entry.type !== "erased") continue;
      if (entry.before === undefined) erasures.push(entry);
      else retention = { seq: entry.seq, before: entry.before };
    }
  }
  const targets = erasures.map((job) => ({ upTo: job.seq, target: targetOf(job) }));

  function erase(entry: Entry): Entry {
    const left = targets.reduce(
      (it, { upTo, target }) => (it.seq < upTo ? eraseEntry(it, target) : it),
      eraseEntry(entry, { messages }),
    );
    // The message's transcript, its edits and the calls that it asked for go with the message.
    if (left !== entry && left.type === "message" && isBlank(left.message))
      messages.add(left.message.id).add(left.seq);
    return left;
  }

  return {
    isExpired: ({ seq, at }) => seq < retention.seq && at < retention.before,
    erase,
    async latest({ type, message }) {
      const seq = lastEdits.get(message.id);
      if (seq === undefined) return type === "message" ? { message, isEdited: false } : undefined;
      lastEdits.delete(message.id);
      const [edit] = (await read(entryAt(seq))).map(erase);
      return edit && holdsMessage(edit) ? { message: edit.message, isEdited: true } : undefined;
    },
  };
}

import { pages } from "./history/pages.js";
import { holdsMessage } from "./history/revise.js";
import type { Read } from "./kernel/entry.js";
import type { Entry } from "./machine.js";
import { isBlank } from "./queue/erase-message.js";

export interface HeldMessage {
  id: string;
  /** The conversation has these words only as a quote in another message. */
  onlyQuoted?: boolean | undefined;
}

/** The latest messages whose words the conversation holds, newest first, by their platform ids. */
export async function recentMessages(read: Read<Entry>, limit: number): Promise<HeldMessage[]> {
  const types = ["message", "edited", "part-ended", "said", "deleted"];
  // Each reply has a `said` entry besides the entries of its parts, so twice as many are read.
  const newestFirst = await read({ types, newestFirst: true, limit: 2 * limit });
  const deleted = new Set(newestFirst.flatMap((it) => (it.type === "deleted" ? it.ids : [])));
  const modelReplies = new Set(newestFirst.flatMap((it) => (it.type === "said" ? [it.reply] : [])));
  const held = new Map<string, HeldMessage>();
  for (const entry of newestFirst) {
    if (entry.type === "part-ended" && entry.id !== undefined && modelReplies.has(entry.reply))
      held.set(entry.id, { id: entry.id });
    if (!holdsMessage(entry) || isBlank(entry.message)) continue;
    const { id, quote } = entry.message;
    held.set(id, { id });
    if (quote?.id !== undefined && !held.has(quote.id))
      held.set(quote.id, { id: quote.id, onlyQuoted: true });
  }
  return [...held.values()].filter(({ id }) => !deleted.has(id)).slice(0, limit);
}

/** The ids of all of a conversation's messages, quotes and posts that are not deleted yet, oldest first. */
export async function allMessageIds(read: Read<Entry>): Promise<string[]> {
  const ids = new Set<string>();
  const types = ["message", "edited", "command", "part-ended", "deleted"];
  for await (const page of pages(read, { types })) {
    for (const entry of page) {
      if (entry.type === "deleted") for (const id of entry.ids) ids.delete(id);
      if ((entry.type === "part-ended" || entry.type === "command") && entry.id) ids.add(entry.id);
      if (!holdsMessage(entry)) continue;
      const { id, quote } = entry.message;
      ids.add(id);
      if (quote?.id !== undefined) ids.add(quote.id);
    }
  }
  return [...ids];
}

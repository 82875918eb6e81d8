import type { Message } from "../../chat/message.js";
import { readRevisions } from "../export/revisions.js";
import { pagesBack } from "../history/pages.js";
import type { Read } from "../kernel/entry.js";
import type { Entry } from "../machine.js";

interface Names {
  /** A group's own name, or the person's for a direct chat. */
  chat: string | undefined;
  /** The latest name of each person who was asked for. An erased person has none. */
  people: Map<string, string>;
}

const chatNameOf = ({ direct, sender, chatName }: Message): string | undefined =>
  (direct ? sender.name : chatName) || undefined;

/** Reads back from the end of the journal, only until each of `people` has been met. */
export async function readNames(read: Read<Entry>, people: readonly string[]): Promise<Names> {
  const { erase } = await readRevisions(read);
  const names: Names = { chat: undefined, people: new Map() };
  const unmet = new Set(people);
  for await (const page of pagesBack(read, { types: ["message"] })) {
    for (const entry of page.map(erase)) {
      if (entry.type !== "message") continue;
      const { id, name } = entry.message.sender;
      names.chat ??= chatNameOf(entry.message);
      if (unmet.has(id) && name && !names.people.has(id)) names.people.set(id, name);
    }
    for (const entry of page) if (entry.type === "message") unmet.delete(entry.message.sender.id);
    if (unmet.size === 0) break;
  }
  return names;
}

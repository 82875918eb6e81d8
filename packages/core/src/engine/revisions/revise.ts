import type { Message } from "../../chat/message.js";
import type { Entry, EntryOf, State } from "../machine.js";
import type { Read } from "../queue/lines.js";

type Spoken = EntryOf<"message" | "edited">;
export const holdsMessage = (entry: Entry): entry is Spoken =>
  entry.type === "message" || entry.type === "edited";

/**
 * `entries` as the chat shows them now: each message once, with its latest content, and nothing of
 * one that was deleted. An edit stays an entry only where its message is missing, or where it asks.
 */
export function revise(entries: readonly Entry[], revisions: readonly Entry[]): Entry[] {
  const latest = new Map<string, Message>();
  const gone = new Set<string | number | undefined>();
  for (const entry of revisions.toSorted((a, b) => a.seq - b.seq)) {
    if (entry.type === "edited") latest.set(entry.message.id, entry.message);
    if (entry.type === "deleted") for (const name of [...entry.ids, ...entry.seqs]) gone.add(name);
  }
  if (latest.size === 0 && gone.size === 0) return [...entries];

  const rank = (entry: Spoken): number => (entry.type === "message" ? 1 : entry.asks ? 2 : 0);
  const kept = new Map<string, Spoken>();
  for (const entry of entries.filter(holdsMessage)) {
    const other = kept.get(entry.message.id);
    if (!other || rank(entry) > rank(other)) kept.set(entry.message.id, entry);
  }

  return entries.flatMap((entry): Entry[] => {
    if (entry.type === "said") return gone.has(entry.reply) ? [] : [entry];
    if (entry.type === "transcribed") return gone.has(entry.message) ? [] : [entry];
    if (!holdsMessage(entry)) return [entry];
    const { id } = entry.message;
    if (gone.has(id) || kept.get(id) !== entry) return [];
    const message = latest.get(id) ?? entry.message;
    const quote = gone.has(message.quote?.id) ? undefined : message.quote;
    return [{ ...entry, message: { ...message, quote } }];
  });
}

/** Revises entries from anywhere in the journal, such as a search's. */
export async function readRevised(found: Entry[], state: State, read: Read): Promise<Entry[]> {
  const after = found.reduce((first, { seq }) => Math.min(first, seq), Infinity) - 1;
  if (after >= state.revisions) return found;
  return revise(found, await read({ after, types: ["edited", "deleted"] }));
}

import type { Message } from "../../chat/message.js";
import { targetOf } from "../erasure/target.js";
import type { AnyEntry, Read } from "../kernel/entry.js";
import { type Referent, referenceTo } from "../kernel/reference.js";
import { isBlank } from "../queue/erase-message.js";
import { eraseTalk, mayHoldData, sourceSeq, type Talk } from "./talk.js";

type Spoken = Extract<Talk, { type: "message" | "edited" }>;
export const holdsMessage = (entry: AnyEntry): entry is Spoken =>
  entry.type === "message" || entry.type === "edited";

export function isEmptied(entry: Talk): boolean {
  if (holdsMessage(entry)) return isBlank(entry.message);
  if (mayHoldData(entry)) return entry.data === "";
  return "text" in entry && entry.text === "";
}

/**
 * `entries` as the chat shows them now: each message once, with its latest content, and nothing that
 * was erased. An edit stays an entry only where its message is missing, or where it asks.
 */
export function revise(entries: readonly Talk[], revisions: readonly Talk[]): Talk[] {
  const deletions = revisions.filter((entry) => entry.type === "deleted");
  const messages = new Set(deletions.flatMap(({ ids, seqs }) => [...ids, ...seqs]));
  const erasures = revisions.filter((entry) => entry.type === "erased");
  const erase = (entry: Talk): Talk =>
    erasures.reduce(
      (it, job) => (job.seq > it.seq ? eraseTalk(it, targetOf(job)) : it),
      eraseTalk(entry, { messages }),
    );

  const latest = new Map<string, Message>();
  const edits = revisions.filter(({ type }) => type === "edited").sort((a, b) => a.seq - b.seq);
  for (const { message } of edits.map(erase).filter(holdsMessage))
    if (!isBlank(message)) latest.set(message.id, message);
  const left = entries.map(erase).filter((entry) => !isEmptied(entry));
  if (latest.size === 0) return left;

  const rank = (entry: Spoken): number => (entry.type === "message" ? 1 : entry.asks ? 2 : 0);
  const kept = new Map<string, Spoken>();
  for (const entry of left.filter(holdsMessage)) {
    const other = kept.get(entry.message.id);
    if (!other || rank(entry) > rank(other)) kept.set(entry.message.id, entry);
  }

  return left.flatMap((entry): Talk[] => {
    if (!holdsMessage(entry)) return [entry];
    const { id } = entry.message;
    return kept.get(id) === entry ? [{ ...entry, message: latest.get(id) ?? entry.message }] : [];
  });
}

/** What an edit or a deletion can name, if it changes the entry's text. */
function referentsOf(entry: Talk): Referent[] {
  if (!holdsMessage(entry)) return [entry.seq, sourceSeq(entry)];
  const { id, quote } = entry.message;
  return quote?.id === undefined ? [entry.seq, id] : [entry.seq, id, quote.id];
}

/**
 * Revises entries from anywhere in the journal, such as a search's. Their edits and deletions are
 * found through the index, so those of other messages cost nothing.
 */
export async function readRevised(
  found: Talk[],
  state: { revisions: number },
  read: Read<Talk>,
): Promise<Talk[]> {
  const after = found.reduce((first, { seq }) => Math.min(first, seq), Infinity) - 1;
  if (after >= state.revisions) return revise(found, []);
  const references = [...new Set(found.flatMap(referentsOf))].map(referenceTo);
  const revisions = await Promise.all([
    read({ types: ["edited", "deleted"], references }),
    read({ types: ["erased"], after }),
  ]);
  return revise(found, revisions.flat());
}

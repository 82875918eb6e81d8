// Stores index each entry under the messages and entries that it refers to. A deletion therefore
// reads only the entries that it concerns, however long the journal is.

import { knownEntries } from "../codec.js";
import { entryAt, readAll } from "../history/pages.js";
import type { EntryOf, Read, StoredEntry } from "../kernel/entry.js";
import { type Referent, referenceTo } from "../kernel/reference.js";
import type { Entry, NewEntry } from "../machine.js";
import { eraseEntry } from "../tables.js";

/**
 * No entry has this `seq`. An entry that loses some text at every deletion is indexed under it, so
 * that every deletion finds it.
 */
const EVERY_DELETION = -1;

/** Names a session by the mark at which it first began. */
export const sessionReferent = (origin: number): string => `session ${origin}`;

/** Asks the entry's own erasure rule what it depends on, so that no rule can be left out. */
function erasedWith(entry: Entry): (Referent | undefined)[] {
  const asked: (Referent | undefined)[] = [];
  const messages = {
    has(referent: Referent | undefined): boolean {
      asked.push(referent);
      return false;
    },
    get size(): number {
      asked.push(EVERY_DELETION);
      return 0;
    },
  };
  eraseEntry(entry, { messages });
  return asked;
}

/**
 * These entries hold no words, but tell which post a reply became, what was deleted, what a
 * session was shown, or which session was resumed.
 */
function pointsAt(entry: Entry): (Referent | undefined)[] {
  if (entry.type === "part-ended") return [entry.id];
  if (entry.type === "deleted") return [...entry.ids, ...entry.seqs];
  if (entry.type === "pressed") return [entry.typed];
  if (entry.type === "session-ended" && entry.kept?.skipped.length)
    return [sessionReferent(entry.kept.from.said)];
  return entry.type === "recalled" ? entry.seqs : [];
}

/**
 * The references under which an index files an entry. Stores keep them, so a change for a released
 * type of entry needs a schema migration that rebuilds the index.
 */
export function entryReferences(entry: StoredEntry): string[] {
  const referents = knownEntries([entry]).flatMap((it) => [...erasedWith(it), ...pointsAt(it)]);
  const others = referents.filter((it) => it !== undefined).filter((it) => it !== entry.seq);
  return [...new Set(others.map(referenceTo))];
}

async function entriesAt(seqs: readonly number[], read: Read<Entry>): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const seq of seqs) entries.push(...(await read(entryAt(seq))));
  return entries;
}

/** The questions of a call's turn, which can show the call's input, and the entries between them. */
async function restOfTurn(call: Entry, read: Read<Entry>): Promise<Entry[]> {
  const [next] = await read({ types: ["turn-started"], after: call.seq, limit: 1 });
  const types = ["call-started", "approval-asked", "reply"];
  const entries = await readAll(read, { types, after: call.seq, before: next?.seq });
  return next ? [...entries, next] : entries;
}

/** Every entry after `after` that a deletion may change, oldest first. */
export async function reachedBy(
  { ids, seqs }: EntryOf<NewEntry, "deleted">,
  after: number,
  read: Read<Entry>,
): Promise<Entry[]> {
  const found = new Map<number, Entry>();
  function add(entries: readonly Entry[]): void {
    for (const entry of entries) found.set(entry.seq, entry);
  }
  const referringTo = (referents: readonly Referent[]): Promise<Entry[]> =>
    readAll(read, { after, references: referents.map(referenceTo) });

  const referring = await referringTo([...ids, ...seqs, EVERY_DELETION]);
  // One read of a turn serves all of that turn's calls.
  for (const entry of referring)
    if (entry.type === "call-started" && !found.has(entry.seq)) add(await restOfTurn(entry, read));
  const questions = [...found.values()].filter(
    (it) => it.type === "reply" && it.source === "approval",
  );
  if (questions.length > 0) add(await referringTo(questions.map(({ seq }) => seq)));
  add(referring);
  add(await entriesAt(seqs, read));
  return [...found.values()].sort((a, b) => a.seq - b.seq);
}

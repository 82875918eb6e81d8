// Finds what the journal has of deleted messages, and through which entries a session saw them.

import { entryAt, readAll } from "../history/pages.js";
import type { EntryOf, Read } from "../kernel/entry.js";
import { referenceTo } from "../kernel/reference.js";
import type { Entry, NewEntry } from "../machine.js";
import { isSpeech } from "../outbox/entries.js";
import { isData } from "../outbox/replies.js";
import { isBlank } from "../queue/erase-message.js";

/** How many entries intake reads in search of a message. The job looks through the rest. */
const INTAKE_REACH = 5000;
const PAGE = 250;
/** How many of a program's requests back the one behind a posted reply is looked for. */
const POST_REACH = 100;

type Version = EntryOf<NewEntry, "message" | "edited">;

interface Found {
  /** The deleted messages and their edits. */
  versions: Version[];
  /** The messages and edits that quote a deleted message. */
  quotes: Version[];
  /** The ids of the messages that were kept from the model. */
  asides: Set<string>;
  commands: number[];
  replies: Set<number>;
  missing: Set<string | undefined>;
  isAllRead: boolean;
}

function note(found: Found, entry: Entry): void {
  const { missing } = found;
  if (entry.type === "part-ended" && missing.delete(entry.id)) found.replies.add(entry.reply);
  if (entry.type === "command" && missing.delete(entry.id) && entry.command.argument !== "")
    found.commands.push(entry.seq);
  if (entry.type !== "message" && entry.type !== "edited") return;
  const { id, quote } = entry.message;
  // A platform can tell of a deletion twice, and a blank message must not cost another session.
  if (missing.has(id) && !isBlank(entry.message)) found.versions.push(entry);
  if (missing.has(quote?.id)) found.quotes.push(entry);
  if (entry.type !== "message") return;
  missing.delete(id);
  if (entry.aside) found.asides.add(id);
}

async function search(ids: readonly string[], read: Read<Entry>, reach: number): Promise<Found> {
  const found: Found = {
    versions: [],
    quotes: [],
    asides: new Set(),
    commands: [],
    replies: new Set(),
    missing: new Set(ids),
    isAllRead: false,
  };
  const types = ["message", "edited", "command", "part-ended"];
  const references = ids.map(referenceTo);
  let before: number | undefined;
  for (let seen = 0; found.missing.size > 0 && !found.isAllRead && seen < reach; seen += PAGE) {
    const page = await read({ types, references, before, newestFirst: true, limit: PAGE });
    for (const entry of page) note(found, entry);
    before = page.at(-1)?.seq;
    found.isAllRead = page.length < PAGE;
  }
  return found;
}

/** The other entries that have a reply's text: the turn's previews, or the program's request. */
async function copiesOf(reply: EntryOf<NewEntry, "reply">, read: Read<Entry>): Promise<Entry[]> {
  const before = reply.seq;
  if (reply.turn !== undefined) {
    const earlier = await readAll(read, { types: ["reply"], after: reply.turn, before });
    return earlier.filter((it) => it.type === "reply" && it.source === "preview");
  }
  const types = ["post", "prompt"];
  const requests = await read({ types, before, newestFirst: true, limit: POST_REACH });
  const id = reply.key.slice(0, reply.key.lastIndexOf("#"));
  return requests.filter((it) => "id" in it && it.id === id);
}

const hasData = (entry: Entry): boolean =>
  (entry.type === "post" || entry.type === "prompt") && !!entry.data;

/** The entries that gave one of `seqs` to a session in the middle of a run. */
async function shownDuringRuns(seqs: readonly number[], read: Read<Entry>): Promise<number[]> {
  if (seqs.length === 0) return [];
  const later = await readAll(read, {
    types: ["recalled", "pressed"],
    references: seqs.map(referenceTo),
    after: Math.min(...seqs),
  });
  const shows = (entry: Entry): boolean =>
    entry.type === "recalled"
      ? entry.conversation === undefined && entry.seqs.some((seq) => seqs.includes(seq))
      : entry.type === "pressed" && seqs.includes(entry.typed ?? 0);
  return later.filter(shows).map(({ seq }) => seq);
}

const seqsOf = (entries: readonly Entry[]): number[] => entries.map(({ seq }) => seq);

/** The entry for a deletion, or none if the journal has nothing of those messages. */
export async function admitDeletion(
  ids: readonly string[],
  { now: at, read }: { now: number; read: Read<Entry> },
  reach: number = INTAKE_REACH,
): Promise<NewEntry | undefined> {
  const found = await search(ids, read, reach);
  const { versions, quotes, asides } = found;
  const speech: number[] = [];
  const copies: Entry[] = [];
  for (const seq of found.replies) {
    const [reply] = await read(entryAt(seq));
    if (reply?.type !== "reply" || reply.text === "") continue;
    if (isSpeech(reply)) speech.push(seq);
    // No session was given these replies, but the memory files have their words.
    else if (isData(reply) || reply.source === "approval") copies.push(reply);
    if (isSpeech(reply) || isData(reply)) copies.push(...(await copiesOf(reply, read)));
  }
  const data = seqsOf(copies.filter(hasData));
  const own = [...seqsOf(versions), ...found.commands, ...speech, ...data];
  const unsearched = found.missing.size > 0 && !found.isAllRead;
  if (own.length + copies.length + quotes.length === 0 && !unsearched) return undefined;

  const heard = [...versions, ...quotes].filter(
    (it) => !asides.has(it.message.id) || (it.type === "edited" && it.asks),
  );
  const files = [
    ...versions.flatMap(({ message }) => (message.attachments?.length ? [message.id] : [])),
    ...quotes.flatMap(({ message: { quote } }) => (quote?.attachments?.length && quote.id) || []),
  ];
  return {
    type: "deleted",
    at,
    ids: [...ids],
    seqs: [...new Set([...own, ...seqsOf(copies)])],
    quotedFrom: quotes.at(-1)?.seq,
    shown: {
      heard: [...seqsOf(heard), ...data],
      said: [...speech, ...(await shownDuringRuns(own, read))],
    },
    files: [...new Set(files)],
    unsearched: unsearched || undefined,
  };
}

// Finding one person's words in a journal.

import { parseConversationId } from "../../chat/address.js";
import type { Message } from "../../chat/message.js";
import { pages } from "../history/pages.js";
import { holdsMessage } from "../history/revise.js";
import type { Read } from "../kernel/entry.js";
import type { Recording } from "../kernel/step.js";
import type { Entry } from "../machine.js";
import { isBlank } from "../queue/erase-message.js";
import { eraseEntry } from "../tables.js";
import type { ErasureRequest } from "./requests.js";
import { differs } from "./rewrites.js";

/** Every name under which the journal shows the person's id. */
export async function namesOf(person: string, read: Read<Entry>): Promise<string[]> {
  const names = new Set<string | undefined>();
  for await (const page of pages(read, { types: ["message", "command", "imported"] }))
    for (const entry of page) {
      if (entry.type === "command" && entry.sender.id === person) names.add(entry.sender.name);
      if (entry.type === "imported" && entry.speakerId === person) names.add(entry.speaker);
      if (entry.type !== "message") continue;
      const { sender, forward, quote } = entry.message;
      if (sender.id === person) names.add(sender.name);
      if (forward?.authorId === person) names.add(forward.author);
      if (quote?.sender === person) names.add(quote.name);
    }
  return [...names].flatMap((name) => name || []);
}

/** Words whose author is known only by a display name. */
export interface NamedWords {
  kind: "forward" | "quote" | "import";
  name: string;
  text: string;
  /** Epoch milliseconds. */
  at: number;
}

export function namedWords(entry: Entry): NamedWords[] {
  if (entry.type === "imported") {
    const { role, speaker, speakerId, forward, text, at } = entry;
    const names = [
      role === "user" && speakerId === undefined && speaker,
      forward?.authorId === undefined && forward?.author,
    ];
    return names.flatMap((name) => (name ? [{ kind: "import", name, text, at }] : []));
  }
  if (entry.type !== "message" && entry.type !== "edited") return [];
  const { forward, quote, text, sentAt: at } = entry.message;
  if (forward?.author && forward.authorId === undefined)
    return [{ kind: "forward", name: forward.author, text, at }];
  return quote && quote.sender === undefined
    ? [{ kind: "quote", name: quote.name, text: quote.text, at }]
    : [];
}

/** The `seq` of each entry that has words under one of `names`, and no id to say whose. */
export async function matchesOf(names: ReadonlySet<string>, read: Read<Entry>): Promise<number[]> {
  const seqs: number[] = [];
  for await (const page of pages(read, { types: ["message", "edited", "imported"] }))
    for (const entry of page)
      if (namedWords(entry).some(({ name }) => names.has(name))) seqs.push(entry.seq);
  return seqs;
}

/** The keys under which a runner may have saved the files that `left` no longer has. */
function filesTaken({ id, attachments, quote }: Message, left: Message): string[] {
  return [
    ...(attachments?.length && isBlank(left) ? [id] : []),
    // A quoted file is saved under the quoted message's id, and stays if that is somebody else's.
    ...(quote?.attachments?.length && !left.quote && (!isBlank(left) || quote.id === undefined)
      ? [quote.id ?? id]
      : []),
  ];
}

/**
 * The job that a request needs in one conversation, or nothing if the person left no words there.
 * What was typed at the desk counts as theirs in every conversation in which they have taken part.
 */
export async function personJob(
  { seq: request, person, confirmed: places }: ErasureRequest,
  conversation: string,
  read: Read<Entry>,
): Promise<((now: number) => Recording) | undefined> {
  const confirmed = places.filter((it) => it.conversation === conversation).map(({ seq }) => seq);
  const direct = parseConversationId(conversation).chat === person;
  const target = { person, direct, confirmed: new Set(confirmed) };
  const files = new Set<string>();
  let from = Infinity;
  let hasTakenPart = direct;
  for await (const page of pages(read, {}))
    for (const entry of page) {
      const left = eraseEntry(entry, target);
      // A rule also gives a new object for an entry of theirs that an earlier request has erased.
      hasTakenPart ||= left !== entry && entry.type !== "desk-said";
      if (!differs(left, entry)) continue;
      // A line from the desk is journalled only after the agent's session was last written.
      from = Math.min(from, entry.at, entry.type === "desk-said" ? entry.saidAt : Infinity);
      if (holdsMessage(entry) && holdsMessage(left))
        for (const id of filesTaken(entry.message, left.message)) files.add(id);
    }
  if (!hasTakenPart || from === Infinity) return undefined;
  const job = { person, request, confirmed, direct, from, files: [...files], endsSessions: true };
  return (at) => ({
    conversation,
    key: `erased:${person}:${request}`,
    entry: { type: "erased", at, ...job },
  });
}

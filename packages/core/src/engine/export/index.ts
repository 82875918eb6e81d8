// Reads a journal as the record of what was said and done, a page at a time.

import type { Sender } from "../../chat/message.js";
import { messageText } from "../history/lines.js";
import { pages } from "../history/pages.js";
import { holdsMessage } from "../history/revise.js";
import type { EntryOf, Read } from "../kernel/entry.js";
import type { Entry, NewEntry } from "../machine.js";
import { isSpeech } from "../outbox/entries.js";
import { isBlank } from "../queue/erase-message.js";
import type {
  ExportedApproval,
  ExportedCall,
  ExportedContent,
  ExportedPerson,
  ExportItem,
} from "./items.js";
import { type Revisions, readRevisions } from "./revisions.js";

type Decisions = Map<string, ExportedApproval>;

interface Reading {
  revisions: Revisions;
  /** The latest name of each person, since a call has only the ids of those who asked. */
  names: Map<string, string>;
  /** The open turn's decisions. After a crash, a call can be decided before it starts again. */
  decisions: Decisions;
  costUsd: number | undefined;
  /** The entries after the present one. Beyond the present page, only those of the given types. */
  following(types: readonly Entry["type"][]): AsyncIterable<Entry>;
}

const personOf = ({ id, name }: Sender): ExportedPerson => ({ id, name: name || undefined });

function noteDecision(decisions: Decisions, entry: Entry): void {
  if (entry.type === "pressed")
    decisions.set(entry.approval, { allowed: entry.allow, by: personOf(entry.by) });
  if (entry.type === "approval-settled") {
    const { approval, allowed, reason } = entry;
    const pressed = decisions.get(approval);
    // A press that came too late, or whose run was stopped, decided nothing.
    decisions.set(approval, {
      allowed,
      by: pressed?.allowed === allowed ? pressed.by : undefined,
      reason,
    });
  }
}

async function callOf(
  { id, tool, subagent = false, senders, input }: EntryOf<NewEntry, "call-started">,
  { names, following, decisions: earlier }: Reading,
): Promise<ExportedCall> {
  const decisions: Decisions = new Map();
  const held = new Set<string>();
  let ended: EntryOf<NewEntry, "call-ended"> | undefined;
  for await (const entry of following(["call-held", "pressed", "approval-settled", "call-ended"])) {
    if (entry.type === "call-held" && entry.id === id) {
      held.add(entry.approval);
      const known = earlier.get(entry.approval);
      if (known && !decisions.has(entry.approval)) decisions.set(entry.approval, known);
    }
    noteDecision(decisions, entry);
    if (entry.type !== "call-ended" || entry.id !== id) continue;
    ended = entry;
    break;
  }
  return {
    type: "call",
    tool,
    subagent,
    askedBy: senders.map((sender) => ({ id: sender, name: names.get(sender) })),
    approvals: Array.from(held, (approval) => decisions.get(approval) ?? {}),
    input: input || undefined,
    outcome: ended?.outcome ?? "open",
    result: (input && ended?.result) || undefined,
    durationMs: ended?.durationMs,
  };
}

/** A reply stands where the model made it, although the chat may have received it later. */
async function receivedText(reply: number, { following }: Reading): Promise<string> {
  for await (const entry of following(["said", "reply-ended"])) {
    if (entry.type === "said" && entry.reply === reply) return entry.text;
    if (entry.type === "reply-ended" && entry.reply === reply) break;
  }
  return "";
}

async function contentOf(entry: Entry, reading: Reading): Promise<ExportedContent | undefined> {
  switch (entry.type) {
    case "message":
    case "edited": {
      const latest = await reading.revisions.latest(entry);
      if (!latest || isBlank(latest.message)) return undefined;
      const { message, isEdited } = latest;
      const [from, text] = [personOf(message.sender), messageText({ message })];
      return { type: "message", from, text, ...(isEdited && { edited: true }) };
    }
    case "imported": {
      const { role, speaker: name, speakerId: id, text } = entry;
      return role === "user"
        ? { type: "message", from: { ...(id && { id }), name }, text, imported: true }
        : { type: "reply", text, imported: true };
    }
    case "desk-said":
      return entry.role === "user"
        ? { type: "message", from: { name: "At the terminal" }, text: entry.text }
        : { type: "reply", text: entry.text };
    case "transcribed":
      return { type: "transcript", from: personOf(entry.sender), text: entry.text };
    case "command": {
      const text = `/${entry.command.name} ${entry.command.argument}`.trim();
      return { type: "command", from: personOf(entry.sender), text };
    }
    case "prompt":
      return { type: "prompt", text: entry.text, ...(entry.data && { data: entry.data }) };
    case "post":
      return { type: "data", text: entry.data ?? "" };
    case "reply":
      if (!isSpeech(entry)) return undefined;
      return { type: "reply", text: await receivedText(entry.seq, reading) };
    case "call-started":
      return callOf(entry, reading);
    case "turn-ended":
      return { type: "turn-ended", reason: entry.reason, costUsd: reading.costUsd };
    case "session-ended":
      return { type: "session-ended", reason: entry.reason };
    default:
      return undefined;
  }
}

function sendersOf(entry: Entry): readonly Sender[] {
  if (holdsMessage(entry)) return [entry.message.sender];
  if (entry.type === "prompt") return entry.cause?.by ?? [];
  return entry.type === "command" ? [entry.sender] : [];
}

function note(reading: Reading, entry: Entry): void {
  for (const { id, name } of sendersOf(entry)) if (name) reading.names.set(id, name);
  noteDecision(reading.decisions, entry);
  if (entry.type === "run-ended" && entry.usage?.costUsd !== undefined)
    reading.costUsd = (reading.costUsd ?? 0) + entry.usage.costUsd;
  if (entry.type === "turn-started") {
    reading.decisions.clear();
    reading.costUsd = undefined;
  }
}

/** The record of the journal up to the entry `last`, oldest first. */
export async function* exportItems(
  readJournal: Read<Entry>,
  last: number,
): AsyncGenerator<ExportItem> {
  const read: Read<Entry> = (range) => readJournal({ before: last + 1, ...range });
  const revisions = await readRevisions(read);
  /** The present page's entries that have yet to be taken. */
  let rest: Entry[] = [];
  let after = 0;
  const reading: Reading = {
    revisions,
    names: new Map(),
    decisions: new Map(),
    costUsd: undefined,
    async *following(types): AsyncGenerator<Entry> {
      yield* rest;
      for await (const page of pages(read, { types, after })) yield* page.map(revisions.erase);
    },
  };
  for await (const page of pages(read, {})) {
    rest = page.map(revisions.erase);
    after = page.at(-1)?.seq ?? after;
    for (let entry = rest.shift(); entry; entry = rest.shift()) {
      note(reading, entry);
      if (revisions.isExpired(entry)) continue;
      const content = await contentOf(entry, reading);
      if (!content || ("text" in content && content.text === "")) continue;
      const at = holdsMessage(entry) ? entry.message.sentAt : entry.at;
      yield { seq: entry.seq, at, ...content };
    }
  }
}

import {
  type Extracted,
  type FilePlan,
  isStillSaid,
  type NewEntry,
  passagesOf,
  type State,
} from "@turnkeeper/core/internal";
import { decodeText } from "@turnkeeper/decoding";
import { unlessAborted } from "@turnkeeper/waiting";
import pLimit, { type LimitFunction } from "p-limit";
import type { Conversation } from "../scope.js";
import { reportFault } from "../supervision/faults.js";
import { extractText } from "./extract.js";

/** A parser may take 500 MB, so only this many run at once, however many chats send files. */
const parsers = pLimit(2);
/** A conversation's files take turns, so that one chat cannot occupy every parser. */
const queues = new WeakMap<Conversation, LimitFunction>();

async function extractInTurn(
  conversation: Conversation,
  kind: "pdf" | "docx",
  data: Uint8Array,
  stop: AbortSignal,
): Promise<Extracted> {
  const queue = queues.get(conversation) ?? pLimit(1);
  queues.set(conversation, queue);
  const extraction = queue(() =>
    parsers(() => (stop.aborted ? undefined : extractText(kind, data, stop))),
  );
  const read = await unlessAborted(extraction, stop).catch((error: unknown) => {
    const what = "the text of a document could not be taken out";
    reportFault(conversation, { level: "warn", event: "attachment-failed", what }, error);
  });
  return read ?? { reason: "the bot's reader of documents failed" };
}

/**
 * Journals what was taken out of a message's file, unless the message is gone. An erasure may have
 * passed while the file was read, and would not come back for these entries.
 */
export async function journalIfStillSaid(
  { journal, commit }: Conversation,
  plan: FilePlan,
  entriesOf: (state: State, now: number) => NewEntry[],
): Promise<void> {
  for (let isDone = false; !isDone; ) {
    const { revisions } = journal.state;
    if (!(await isStillSaid(plan, { revisions }, journal.read))) return;
    ({ isDone } = await commit((state, { now }) =>
      state.revisions === revisions
        ? { isDone: true, entries: entriesOf(state, now) }
        : { isDone: false, entries: [] },
    ));
  }
}

function decode(data: Uint8Array): Extracted {
  const text = decodeText(data);
  const reason = "it is not text, and this kind of attachment is not supported";
  return text === undefined ? { reason } : { text };
}

/** Gives a file's text, and journals it for `recall`. */
export async function readDocument(
  conversation: Conversation,
  plan: FilePlan,
  kind: "text" | "pdf" | "docx",
  data: Uint8Array,
  stop: AbortSignal,
): Promise<Extracted> {
  const read = kind === "text" ? decode(data) : await extractInTurn(conversation, kind, data, stop);
  if ("text" in read && plan.message)
    await journalIfStillSaid(conversation, plan, (state, now) =>
      passagesOf(plan, read.text, state, now),
    );
  return read;
}

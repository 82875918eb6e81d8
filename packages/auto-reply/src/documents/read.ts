import { type Extracted, type FilePlan, isStillSaid, passagesOf } from "@turnkeeper/core/internal";
import { decodeText } from "@turnkeeper/decoding";
import type { Conversation } from "../scope.js";
import { reportFault } from "../supervision/faults.js";
import { extractText } from "./extract.js";

/** The latest extraction of each conversation. One chat's files take turns, and hold up no other's. */
const extractions = new WeakMap<Conversation, Promise<unknown>>();

function extractInTurn(
  conversation: Conversation,
  kind: "pdf" | "docx",
  data: Uint8Array,
  stop: AbortSignal,
): Promise<Extracted> {
  const extraction = Promise.resolve(extractions.get(conversation))
    .then(() => extractText(kind, data, stop))
    .catch((error: unknown) => {
      const what = "the text of a document could not be taken out";
      if (!stop.aborted)
        reportFault(conversation, { level: "warn", event: "attachment-failed", what }, error);
      return { reason: "the bot's reader of documents failed" };
    });
  extractions.set(conversation, extraction);
  return extraction;
}

/** An erasure may have passed while the file was read, and would not come back for its text. */
async function journalText(
  conversation: Conversation,
  plan: FilePlan,
  text: string,
): Promise<void> {
  const { journal, commit } = conversation;
  for (let isDone = false; !isDone; ) {
    const { revisions } = journal.state;
    if (!plan.message || !(await isStillSaid(plan.message.seq, { revisions }, journal.read)))
      return;
    ({ isDone } = await commit((state, { now }) =>
      state.revisions === revisions
        ? { isDone: true, entries: passagesOf(plan, text, state, now) }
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
  if ("text" in read) await journalText(conversation, plan, read.text);
  return read;
}

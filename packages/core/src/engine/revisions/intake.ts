import type { InboundMessage, Message } from "../../chat/message.js";
import { holdsMessage } from "../history/revise.js";
import type { Read } from "../kernel/entry.js";
import type { Entry, NewEntry } from "../machine.js";
import { isSpeech } from "../outbox/entries.js";
import { isBlank } from "../queue/erase-message.js";

/** How many entries back a message is looked for. */
const EDIT_REACH = 200;
const DELETION_REACH = 5000;
const PAGE = 250;

const contentOf = ({ text, attachments = [] }: Message): string =>
  JSON.stringify([text, attachments.map(({ name, text, bytes }) => [name, text, bytes])]);

/**
 * What an edit becomes. `admitted` is what `admit` makes of its new content. `first` is set where
 * the message may never have been stored: record that, and `edit` only if its key was taken.
 */
export async function admitEdit(
  inbound: InboundMessage,
  admitted: NewEntry | undefined,
  { now: at, read }: { now: number; read: Read<Entry> },
): Promise<{ first?: NewEntry; edit?: Extract<NewEntry, { type: "edited" }> }> {
  const { callsBot, fromBot, background: _, ...message } = inbound;
  const recent = await read({ types: ["message", "edited"], newestFirst: true, limit: EDIT_REACH });
  const versions = recent.filter(holdsMessage).filter((it) => it.message.id === message.id);
  const [last] = versions;
  if (last ? contentOf(last.message) === contentOf(message) : admitted?.type !== "message")
    return {};

  // A platform also tells of a message again for a pin or a reaction, which must not bring it back.
  const erasures = await read({ types: ["erased"] });
  const { sender, sentAt } = message;
  if (erasures.some((it) => it.type === "erased" && it.person === sender.id && sentAt <= it.at))
    return {};
  if (last && isBlank(last.message)) return {};

  const edit = { type: "edited", at, message } as const;
  const calls = callsBot && !fromBot && !message.direct && !message.forward;
  if (!calls || admitted?.type !== "message") return { edit };
  if (!last) return { first: admitted, edit };
  const wasAsked = versions.some((it) => (it.type === "message" ? it.wants === "answer" : it.asks));
  const isWhole = versions.some(({ type }) => type === "message");
  return { edit: isWhole && !wasAsked ? { ...edit, asks: true } : edit };
}

/** The entry for a deletion, or none if the journal has nothing of those messages. */
export async function admitDeletion(
  ids: readonly string[],
  { now: at, read }: { now: number; read: Read<Entry> },
): Promise<NewEntry | undefined> {
  const missing = new Set<string | undefined>(ids);
  const seqs: number[] = [];
  const replies = new Set<number>();
  const note = (entry: Entry): void => {
    if (entry.type === "part-ended" && missing.delete(entry.id)) replies.add(entry.reply);
    if (!holdsMessage(entry)) return;
    const { id, quote } = entry.message;
    if (missing.has(id)) seqs.push(entry.seq);
    if (entry.type === "message") missing.delete(id);
    if (missing.has(quote?.id)) isQuoted = true;
  };
  let isQuoted = false;
  let isAllRead = false;
  let before: number | undefined;
  const types = ["message", "edited", "part-ended"] as const;
  for (let seen = 0; missing.size > 0 && !isAllRead && seen < DELETION_REACH; seen += PAGE) {
    const page = await read({ types, before, newestFirst: true, limit: PAGE });
    page.forEach(note);
    before = page.at(-1)?.seq;
    isAllRead = page.length < PAGE;
  }
  // The model never had a notice, or a status post, which we remove ourselves.
  for (const seq of replies) {
    const [reply] = await read({ after: seq - 1, before: seq + 1 });
    if (reply?.type === "reply" && isSpeech(reply)) seqs.push(seq);
  }
  if (missing.size > 0 && (isQuoted || !isAllRead)) seqs.push(0);
  return seqs.length > 0 ? { type: "deleted", at, ids: [...ids], seqs } : undefined;
}

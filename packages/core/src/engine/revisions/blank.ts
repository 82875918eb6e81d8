// An erased entry keeps its place, its ids and its key, so the journal folds as before and a
// redelivery is still known.

import type { Message, Sender } from "../../chat/message.js";
import type { Entry, EntryOf } from "../machine.js";

/** What is to go. `names` are the person's, for quotes and forwards that have no id. */
export interface Target {
  person?: string | undefined;
  names?: ReadonlySet<string | undefined>;
  direct?: boolean | undefined;
  messages?: ReadonlySet<string | number | undefined>;
}

export const targetOf = (job: EntryOf<"erased" | "deleted">): Target =>
  job.type === "erased"
    ? { person: job.person, names: new Set(job.names), direct: job.direct }
    : { messages: new Set([...job.ids, ...job.seqs]) };

export const isBlank = ({ text, attachments }: Message): boolean =>
  text === "" && !attachments?.length;

const nameless = ({ id }: Sender): Sender => ({ id, name: "" });

function blankMessage(message: Message, { person, names, messages }: Target): Message {
  const { id, sender, sentAt, direct, quote, forward } = message;
  const isTheirs = sender.id === person || messages?.has(id);
  if (isTheirs || names?.has(forward?.author))
    return { id, sender: isTheirs ? nameless(sender) : sender, sentAt, direct, text: "" };
  const quotesThem =
    quote?.sender === undefined ? names?.has(quote?.name) : quote.sender === person;
  return quotesThem || messages?.has(quote?.id) ? { ...message, quote: undefined } : message;
}

/** `entry` without what `target` names, or itself if it has none of that. */
export function blank(entry: Entry, target: Target): Entry {
  const { person, names, direct, messages } = target;
  const isTheirs = ({ id }: Sender): boolean => id === person;
  switch (entry.type) {
    case "message":
    case "edited": {
      const message = blankMessage(entry.message, target);
      return message === entry.message ? entry : { ...entry, message };
    }
    case "transcribed":
      if (!isTheirs(entry.sender) && !messages?.has(entry.message)) return entry;
      return { ...entry, sender: nameless(entry.sender), text: "" };
    case "said":
    case "rendered":
      if (!messages?.has(entry.reply)) return entry;
      return entry.type === "said" ? { ...entry, text: "" } : { ...entry, parts: [] };
    case "reply":
      return messages?.has(entry.seq) ? { ...entry, text: "" } : entry;
    case "command":
      if (!isTheirs(entry.sender)) return entry;
      return {
        ...entry,
        sender: nameless(entry.sender),
        command: { ...entry.command, argument: "" },
      };
    case "pressed":
      return isTheirs(entry.by) ? { ...entry, by: nameless(entry.by) } : entry;
    case "fact-kept":
    case "scheduled":
      return entry.by.some(isTheirs) ? { ...entry, by: entry.by.map(nameless), text: "" } : entry;
    case "background-running":
      return entry.by.some(isTheirs) ? { ...entry, by: entry.by.map(nameless) } : entry;
    case "prompt":
      if (!entry.cause?.by.some(isTheirs)) return entry;
      return { ...entry, cause: { ...entry.cause, by: entry.cause.by.map(nameless) }, text: "" };
    case "imported":
      return entry.role === "user" && (direct || names?.has(entry.speaker))
        ? { ...entry, speaker: undefined, text: "" }
        : entry;
    default:
      return entry;
  }
}

/** Notices and questions are no part of history, but a list of facts among them quotes people. */
export function blankNotice(entry: Entry): Entry {
  if (entry.type === "rendered") return { ...entry, parts: [] };
  const isNotice =
    entry.type === "reply" && ["notice", "approval", "status"].includes(entry.source);
  return isNotice ? { ...entry, text: "", file: undefined } : entry;
}

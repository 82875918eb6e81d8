import type { Message } from "../../chat/message.js";
import { type ErasureTarget, nameless } from "../kernel/entry.js";

export const isBlank = ({ text, attachments }: Message): boolean =>
  text === "" && !attachments?.length;

function blankMessage(message: Message, { person, names, messages }: ErasureTarget): Message {
  const { id, sender, sentAt, direct, quote, forward } = message;
  const isTheirs = sender.id === person || messages?.has(id);
  if (isTheirs || names?.has(forward?.author))
    return { id, sender: isTheirs ? nameless(sender) : sender, sentAt, direct, text: "" };
  const quotesThem =
    quote?.sender === undefined ? names?.has(quote?.name) : quote.sender === person;
  return quotesThem || messages?.has(quote?.id) ? { ...message, quote: undefined } : message;
}

/** The erasure rule of every entry that holds a whole message. */
export function eraseMessage<E extends { message: Message }>(entry: E, target: ErasureTarget): E {
  const message = blankMessage(entry.message, target);
  return message === entry.message ? entry : { ...entry, message };
}

import type { Message } from "../../chat/message.js";
import { type ErasureTarget, nameless } from "../kernel/entry.js";

export const isBlank = ({ text, attachments }: Message): boolean =>
  text === "" && !attachments?.length;

function blankMessage(message: Message, seq: number, target: ErasureTarget): Message {
  const { person, messages } = target;
  const { id, sender, sentAt, direct, album, quote, forward } = message;
  const isAuthor = (authorId: string | undefined): boolean | undefined =>
    authorId === undefined ? target.confirmed?.has(seq) : authorId === person;

  const isOwn = sender.id === person || messages?.has(id);
  if (isOwn || (forward && isAuthor(forward.authorId))) {
    // The ids stay, so that the same target still finds the message once it is blank.
    const ids = { id, album, forward: forward && { authorId: forward.authorId } };
    return { ...ids, sender: isOwn ? nameless(sender) : sender, sentAt, direct, text: "" };
  }
  const quotesTarget = quote && (isAuthor(quote.sender) || messages?.has(quote.id));
  return quotesTarget ? { ...message, quote: undefined } : message;
}

/** The erasure rule of every entry that holds a whole message. */
export function eraseMessage<E extends { seq: number; message: Message }>(
  entry: E,
  target: ErasureTarget,
): E {
  const message = blankMessage(entry.message, entry.seq, target);
  return message === entry.message ? entry : { ...entry, message };
}

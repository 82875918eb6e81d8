import type { InboundMessage, Message } from "../../chat/message.js";
import { holdsMessage } from "../history/revise.js";
import type { Read } from "../kernel/entry.js";
import type { Entry, NewEntry } from "../machine.js";
import { isBlank } from "../queue/erase-message.js";

/** How many entries back a message is looked for. */
const EDIT_REACH = 200;

const contentOf = ({ text, attachments = [] }: Message): string =>
  JSON.stringify([text, attachments.map(({ name, text, bytes }) => [name, text, bytes])]);

/**
 * The entries for an edit. `admitted` is what `admit` makes of the new content. `first` is set if
 * the message may never have been stored. The caller records `first`, and records `edit` only if
 * the store had the message already.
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
  const wasAsked = versions.some((it) =>
    it.type === "message" ? it.wants === "answer" || it.missed : it.asks,
  );
  const isWhole = versions.some(({ type }) => type === "message");
  return { edit: isWhole && !wasAsked ? { ...edit, asks: true } : edit };
}

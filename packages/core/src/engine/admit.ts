import type { InboundMessage } from "../chat/message.js";
import { parseCommand } from "./commands/parse.js";
import type { NewEntry, State } from "./machine.js";
import type { Policy } from "./policy.js";
import { continues, pieceOf } from "./queue/follow-up.js";
import { COMMANDS } from "./tables.js";

export interface Arrival {
  now: number;
  handle: string;
  policy: Policy;
  /** The conversation's state. It is loaded only where the message alone does not decide. */
  peek(): Promise<State>;
}

/** An album or a paste has its mention in one message, and the others go with that. */
function followsRequest(message: InboundMessage, { queue }: State): boolean {
  const piece = pieceOf(message);
  return (
    queue.recent.some((earlier) => continues(earlier, piece)) ||
    queue.requests.some(
      (it) => it.type === "message" && it.addressed && !!it.album && it.album === message.album,
    )
  );
}

/** The entry that a message from a listed chat becomes, or none if it is not to be stored. */
export async function admit(
  inbound: InboundMessage,
  { now: at, handle, policy, peek }: Arrival,
): Promise<NewEntry | undefined> {
  const { callsBot, fromBot, background, ...message } = inbound;
  if (message.text.trim() === "" && !message.attachments?.length) return undefined;
  if (background) return { type: "message", at, message, wants: "context" };

  // A forward's words are not the sender's, so they neither command nor call the bot.
  const parsed = message.forward ? undefined : parseCommand(message.text, handle, COMMANDS);
  if (parsed?.kind === "for-another-bot") return undefined;
  if (parsed?.kind === "ours") {
    const { id, sender } = message;
    return fromBot ? undefined : { type: "command", at, id, sender, command: parsed.command };
  }

  const called = (callsBot && !message.forward) || message.direct || policy.alwaysOn;
  if (!fromBot && (called || followsRequest(inbound, await peek())))
    return { type: "message", at, message, wants: "answer" };
  if (policy.unaddressed === "ignore") return undefined;
  return { type: "message", at, message, wants: fromBot ? "context" : policy.unaddressed };
}

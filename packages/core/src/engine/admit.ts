import type { InboundMessage } from "../chat/message.js";
import { parseCommand } from "./commands/parse.js";
import { retentionHorizon } from "./erasure/index.js";
import type { Read } from "./kernel/entry.js";
import type { Moment } from "./kernel/environment.js";
import { isBlocked, mayTalk } from "./kernel/rights.js";
import { capReached, type Spent } from "./ledger/ledger.js";
import type { Entry, NewEntry, State } from "./machine.js";
import type { Policy } from "./policy.js";
import { continues, pieceOf } from "./queue/follow-up.js";
import type { Situation } from "./situation.js";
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

/** What may be stored of a message, if anything. */
export function storable(
  message: InboundMessage,
  { now, policy }: Moment<Policy>,
): InboundMessage | undefined {
  // Retention has dropped the keys by which an old message would be known again.
  if (isBlocked(message.sender, policy) || message.sentAt < retentionHorizon(now, policy))
    return undefined;
  const { quote, ...rest } = message;
  const isKept = quote && !policy.blocked.includes(quote.sender ?? "");
  return { ...rest, ...(isKept && { quote }) };
}

/** The entry that a `storable` message from a listed chat becomes, if any. */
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
    const { id, sender, quote } = message;
    const { name, argument } = parsed.command;
    const quoted = COMMANDS.some((it) => it.name === name && it.takesQuotedSender) && quote?.sender;
    const command = { name, argument: argument || quoted || "" };
    return fromBot ? undefined : { type: "command", at, id, sender, command };
  }

  const called = (callsBot && !message.forward) || message.direct || policy.alwaysOn;
  if (!fromBot && (called || followsRequest(inbound, await peek())))
    return { type: "message", at, message, wants: "answer" };
  if (policy.unaddressed === "ignore") return undefined;
  return { type: "message", at, message, wants: fromBot ? "context" : policy.unaddressed };
}

/** How many messages back a redelivered one is looked for. */
const REDELIVERY_REACH = 200;

/** Whether a `storable` message would get a turn, and so may be worth a thread. */
export async function wouldAnswer(
  message: InboundMessage,
  arrival: Arrival & Spent & Pick<Situation, "flood"> & { read: Read<Entry> },
): Promise<boolean> {
  const { sender, id } = message;
  const { policy, flood, read } = arrival;
  const isLimited = capReached([sender], arrival) || flood.isOver("turns", sender.id, arrival);
  if (isLimited || !mayTalk(sender, policy)) return false;
  const entry = await admit(message, arrival);
  if (entry?.type !== "message" || entry.wants !== "answer") return false;
  // One that was stored while a limit held must not be answered elsewhere as well.
  const stored = await read({ types: ["message"], newestFirst: true, limit: REDELIVERY_REACH });
  return !stored.some((it) => it.type === "message" && it.message.id === id);
}

// What a message from a channel becomes in the journal.

import type { InboundMessage } from "../chat/message.js";
import type { Skill } from "../ports/runner.js";
import { isUnheard } from "./access/bystanders.js";
import { parseCommand } from "./commands/parse.js";
import { retentionHorizon } from "./erasure/index.js";
import { isMuted } from "./handover/state.js";
import type { Read } from "./kernel/entry.js";
import type { Moment } from "./kernel/environment.js";
import { isAdmin, isBlocked, mayTalk } from "./kernel/rights.js";
import { capReached, type Spent } from "./ledger/ledger.js";
import type { Entry, NewEntry, State } from "./machine.js";
import type { Policy } from "./policy.js";
import { continues, pieceOf } from "./queue/follow-up.js";
import { wasMissed } from "./restore/missed.js";
import type { Restore } from "./restore/rights.js";
import type { Situation } from "./situation.js";
import { findSkillCall } from "./skills/calls.js";
import { COMMANDS } from "./tables.js";

export interface Arrival {
  now: number;
  /** The name by which people mention the bot. */
  handle: string;
  policy: Policy;
  /** The bot's latest start from a backup. */
  restore: Restore | undefined;
  /** Loads the conversation's state, for a message that may continue an earlier one. */
  loadState(): Promise<State>;
  /** Lists the project's skills, for a message that may call one. */
  listSkills(): Promise<readonly Skill[]>;
}

/** Only one message of an album or a long paste mentions the bot, but all are part of the request. */
function followsRequest(message: InboundMessage, { queue }: State): boolean {
  const piece = pieceOf(message);
  return (
    queue.recent.some((earlier) => continues(earlier, piece)) ||
    queue.requests.some(
      (it) => it.type === "message" && it.addressed && !!it.album && it.album === message.album,
    )
  );
}

/** The roles that the channel gave for a person whom the message names or quotes. */
const rolesIn = ({ rolesOf }: InboundMessage, id: string): string[] | undefined =>
  rolesOf && Object.hasOwn(rolesOf, id) ? [...(rolesOf[id] ?? [])] : undefined;

/** Gives what may be stored of a message: nothing from a blocked person, and no quote of one. */
export function storable(
  message: InboundMessage,
  { now, policy }: Moment<Policy>,
): InboundMessage | undefined {
  if (isBlocked(message.sender, policy)) return undefined;
  // A message older than the retention period may be a second delivery of one that has been erased.
  if (message.sentAt < retentionHorizon(now, policy)) return undefined;
  const { quote, ...withoutQuote } = message;
  const id = quote?.sender ?? "";
  const quoted = { id, name: "", roles: rolesIn(message, id) ?? [] };
  return quote && !isBlocked(quoted, policy) ? message : withoutQuote;
}

function commandEntry(
  message: InboundMessage,
  { name, argument: typed }: { name: string; argument: string },
  at: number,
): NewEntry {
  const { id, sender, quote } = message;
  const takesQuoted = COMMANDS.some((it) => it.name === name && it.takesQuotedSender);
  const argument = typed || (takesQuoted && quote?.sender) || "";
  const roles = rolesIn(message, argument);
  const command = { name, argument, ...(roles && { roles }) };
  return { type: "command", at, id, sender, command };
}

/** What a message that is not a command asks of the bot. `undefined` means that it is not stored. */
async function wantsOf(
  inbound: InboundMessage,
  { policy, handle, loadState, listSkills }: Arrival,
): Promise<"answer" | "room_event" | "context" | undefined> {
  const { callsBot, fromBot, background, forward, direct } = inbound;
  if (background) return "context";
  const isCalled = (callsBot && !forward) || direct || policy.alwaysOn;
  if (!fromBot && (isCalled || followsRequest(inbound, await loadState()))) return "answer";
  if (!fromBot && (await findSkillCall(inbound, handle, listSkills))) return "answer";
  if (policy.unaddressed === "ignore") return undefined;
  return fromBot ? "context" : policy.unaddressed;
}

/** The entry that a `storable` message from a listed chat becomes, if any. */
export async function admit(
  inbound: InboundMessage,
  arrival: Arrival,
): Promise<NewEntry | undefined> {
  const { now: at, handle, policy, restore } = arrival;
  const { callsBot: _, fromBot, background, rolesOf: __, ...message } = inbound;
  if (message.text.trim() === "" && !message.attachments?.length) return undefined;
  const isMissed = wasMissed(message, restore);

  // A forward is not the sender's own words, and a background message was not said just now, so
  // neither is a command.
  const parsed =
    background || message.forward ? undefined : parseCommand(message.text, handle, COMMANDS);
  if (parsed?.kind === "for-another-bot") return undefined;
  if (parsed?.kind === "ours")
    return fromBot || isMissed ? undefined : commandEntry(inbound, parsed.command, at);

  const wants = await wantsOf(inbound, arrival);
  if (wants === undefined) return undefined;
  const entry = { type: "message", at, message } as const;
  // The mark is for good, and somebody may only seem a bystander until a restore is confirmed.
  const aside = (isUnheard(message.sender, policy) && !policy.unconfirmedUpTo) || undefined;
  if (isMissed)
    return { ...entry, wants: "context", aside, missed: wants === "answer" || undefined };
  // A bystander who addresses the bot goes on to the queue, to be told why there is no answer.
  return { ...entry, wants: aside && wants !== "answer" ? "context" : wants, aside };
}

/** A `storable` message as the new content of an earlier one. An edit from before a restore starts no turn. */
export function asEdit(
  { rolesOf: _, ...message }: InboundMessage,
  editedAt: number,
  { restore }: Arrival,
): InboundMessage {
  return wasMissed({ sentAt: editedAt }, restore) ? { ...message, callsBot: false } : message;
}

/** Whether a message is an admin's `/allow`, which lists the unlisted chat that it was sent in. */
export function listsItsChat(
  message: InboundMessage,
  { handle, restore }: Pick<Arrival, "handle" | "restore">,
  lists: Pick<Policy, "admins" | "blocked">,
): boolean {
  const { text, sender, fromBot, forward, background } = message;
  if (fromBot || forward || background || wasMissed(message, restore)) return false;
  const parsed = parseCommand(text, handle, COMMANDS);
  const isAllow = parsed.kind === "ours" && parsed.command.name === "allow";
  return isAllow && isAdmin(sender, lists);
}

/** How many of the latest messages are searched for an earlier delivery of the same message. */
const MESSAGES_SEARCHED = 200;

/** Whether a `storable` message would get a turn. A channel asks before it opens a thread for it. */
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
  if (isMuted(await arrival.loadState())) return false;
  // A message that a limit refused is stored in this chat already. If it is delivered again after
  // the limit has lifted, it must not get a thread and be stored a second time there.
  const stored = await read({ types: ["message"], newestFirst: true, limit: MESSAGES_SEARCHED });
  return !stored.some((it) => it.type === "message" && it.message.id === id);
}

import type { InboundMessage } from "../chat/message.js";
import { parseCommand } from "./commands/parse.js";
import type { NewEntry } from "./machine.js";
import type { Policy } from "./policy.js";
import type { Request } from "./queue/requests.js";
import { COMMANDS } from "./tables.js";

export interface Arrival {
  now: number;
  handle: string;
  policy: Policy;
  /** The conversation's waiting requests. Only an album's item needs them. */
  waiting: readonly Request[];
}

/** The entry that a message from a listed chat becomes, or none if it is not to be stored. */
export function admit(inbound: InboundMessage, arrival: Arrival): NewEntry | undefined {
  const { now: at, handle, policy, waiting } = arrival;
  const { callsBot, fromBot, ...message } = inbound;
  if (message.text.trim() === "" && !message.attachments?.length) return undefined;

  const parsed = parseCommand(message.text, handle, COMMANDS);
  if (parsed.kind === "for-another-bot") return undefined;
  if (parsed.kind === "ours") {
    const { id, sender } = message;
    return fromBot ? undefined : { type: "command", at, id, sender, command: parsed.command };
  }

  const albumAddressed =
    message.album !== undefined &&
    waiting.some(
      (request) =>
        request.type === "message" && request.addressed && request.album === message.album,
    );
  const addressed = callsBot || message.direct || policy.alwaysOn || albumAddressed;
  if (addressed && !fromBot) return { type: "message", at, message, wants: "answer" };
  if (policy.unaddressed === "ignore") return undefined;
  return { type: "message", at, message, wants: fromBot ? "context" : policy.unaddressed };
}

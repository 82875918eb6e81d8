// Which conversation a message belongs to. The answer depends only on the message and the config,
// so a second delivery reaches the same conversation, and is recognised there.
import type { InboundMessage, Place } from "@turnkeeper/core/adapter";
import { type Message, threadOf } from "../api/payloads.js";
import { isCommand, withSlash } from "../commands/typed.js";
import type { Chat, Context } from "./context.js";
import type { Owner } from "./notes.js";
import { translate } from "./translate.js";

export interface Routed {
  place: Place;
  message: InboundMessage;
}

/** A command stays at the top level, since a new thread has nothing to command. */
function opensThread({ access, threads }: Context, chat: string, message: InboundMessage): boolean {
  const settings = access.settings({ chat });
  if (message.direct || message.fromBot || !(settings?.threads ?? threads)) return false;
  return (message.callsBot || settings?.alwaysOn === true) && !isCommand(message.text);
}

/** `owner` is that of the thread in which the message is a reply. */
export async function route(
  context: Context,
  { chat, channel }: Chat,
  raw: Message,
  owner?: Owner,
): Promise<Routed> {
  const message = await translate(context, channel, raw);
  if (owner === "ours" && !message.callsBot && !message.direct)
    Object.assign(message, { callsBot: true, implicit: true });
  // In other talk, a `!` may be meant for another bot.
  const isAlwaysOn = context.access.settings({ chat })?.alwaysOn;
  if (message.callsBot || message.direct || isAlwaysOn) message.text = withSlash(message.text);
  const thread = threadOf(raw) ?? (opensThread(context, chat, message) ? raw.ts : undefined);
  return { place: { chat, ...(thread && { thread }) }, message };
}

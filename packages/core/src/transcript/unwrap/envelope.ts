import type { PromptMessage } from "../../prompt/markup.js";
import { TIME } from "./patterns.js";

/** `[Channel origin +elapsed time] `, which a channel puts before a message. */
const TIMED = new RegExp(String.raw`^\[([A-Za-z][^\n]{0,300}?) ${TIME}\](?: |$|(?=\r?\n))`);
/** The same envelope without a time, since the bot's owner can turn timestamps off. */
const UNTIMED = /^\[([A-Za-z][^\]\n]{0,300})\] /;

const CHANNEL =
  /^(?:A2A|BlueBubbles|Discord|Feishu|Google Chat|iMessage|IRC|LINE|Matrix|Mattermost|Nextcloud Talk|Nostr|qqbot|QQBot|Signal|Slack|Teams|Telegram|Tlon|Twitch|WebChat|WhatsApp|Zalo(?: Personal)?)(?: |$)/;
/** An id, a phone number or an elapsed time, which a person would not type in a bracketed title. */
const MACHINE_DETAIL = /\b(?:id|user|group):\S|(?:^| )\+\d{7,}|@g\.us\b| \+\d+[smhd]$/;

/** Matches the header of a group's message, whose text starts with `sender: `. */
const GROUP = /\bid:-\d|\bchannel id:|\b(?:group|room|channel):\S|@g\.us\b|^\S+ #\S|^\S+ Group id:/;
const SENDER = /^([^\n]{1,100}?):(?: |$|(?=\r?\n))/;
const SENDER_ID = / \((?:\+?\d{5,}|[UW][A-Z0-9]{8,}|[\da-f-]{36}|[^\s()]+@[^\s()]+)\)$/;

/** OpenClaw puts this before WhatsApp messages while the owner has listed no allowed senders. */
const WHATSAPP_PREFIX = /^\[(?:openclaw|clawdbot|moltbot)\] /;

function headerOf(text: string): RegExpExecArray | undefined {
  const timed = TIMED.exec(text);
  const match = timed ?? UNTIMED.exec(text);
  const header = match?.[1] ?? "";
  // A plugin's channel has a name that we cannot know, so any two of these signs will do.
  const signs = [timed !== null, CHANNEL.test(header), MACHINE_DETAIL.test(header)];
  return match && signs.filter(Boolean).length >= 2 ? match : undefined;
}

export const hasEnvelope = (text: string): boolean => headerOf(text) !== undefined;

/** The name in a sender's label, without the id: `Ada (4242)` gives `Ada`. */
export const nameIn = (label: string): string => label.replace(/ \([^()]*\)$/, "");

/** Splits `sender: text`. */
export function splitSender(text: string): PromptMessage {
  const [prefix = "", label] = SENDER.exec(text) ?? [];
  return { speaker: label && nameIn(label), text: text.slice(prefix.length) };
}

/** Splits off the sender, where the envelope's header shows that one was put there. */
function readBody(header: string, body: string): PromptMessage {
  const [prefix = "", label = ""] = SENDER.exec(body) ?? [];
  if (label === "(self)" || label === "(sender)") {
    return { speaker: undefined, text: body.slice(prefix.length) };
  }
  const origin = header.replace(CHANNEL, "").replace(/ \+\d+[smhd]$/, "");
  const isOrigin = origin === label || origin.startsWith(`${label} id:`);
  // On Telegram a sender's label always has an id. Without an id, the person typed the colon.
  const isMember = header.startsWith("Telegram ")
    ? GROUP.test(header) && SENDER_ID.test(label)
    : GROUP.test(header) || (/ id:/.test(header) && SENDER_ID.test(label));
  return isOrigin || isMember ? splitSender(body) : { speaker: undefined, text: body };
}

/** The message inside a channel's envelope, if `text` starts with one. */
export function openEnvelope(text: string): PromptMessage | undefined {
  const [envelope, header = ""] = headerOf(text) ?? [];
  if (envelope === undefined) return undefined;
  const message = readBody(header, text.slice(envelope.length));
  return header.startsWith("WhatsApp ")
    ? { ...message, text: message.text.replace(WHATSAPP_PREFIX, "") }
    : message;
}

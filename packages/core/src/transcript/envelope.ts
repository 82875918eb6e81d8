import type { PromptMessage } from "../prompt/markup.js";
import { TIME } from "./shapes.js";

/** `[Channel origin +elapsed time] `, which a channel puts before a message. */
const TIMED = new RegExp(String.raw`^\[([A-Za-z][^\n]{0,300}?) ${TIME}\](?: |$|(?=\r?\n))`);
/** The owner can turn the time off. */
const UNTIMED = /^\[([A-Za-z][^\]\n]{0,300})\] /;

const CHANNEL =
  /^(?:A2A|BlueBubbles|Discord|Feishu|Google Chat|iMessage|IRC|LINE|Matrix|Mattermost|Nextcloud Talk|Nostr|qqbot|QQBot|Signal|Slack|Teams|Telegram|Tlon|Twitch|WebChat|WhatsApp|Zalo(?: Personal)?)(?: |$)/;
/** An id, a phone number or the time since the last message: not what a person puts in a title. */
const MACHINE_DETAIL = /\b(?:id|user|group):\S|(?:^| )\+\d{7,}|@g\.us\b| \+\d+[smhd]$/;

/** In a group, the text starts with `sender: `. These headers tell a group. */
const GROUP = /\bid:-\d|\bchannel id:|\b(?:group|room|channel):\S|@g\.us\b|^\S+ #\S|^\S+ Group id:/;
const SENDER = /^([^\n]{1,100}?):(?: |$|(?=\r?\n))/;
const SENDER_ID = / \((?:\+?\d{5,}|[UW][A-Z0-9]{8,}|[\da-f-]{36}|[^\s()]+@[^\s()]+)\)$/;

/** WhatsApp's messages get this mark while the owner has listed no senders. */
const MARK = /^\[(?:openclaw|clawdbot|moltbot)\] /;

function headerOf(text: string): RegExpExecArray | undefined {
  const timed = TIMED.exec(text);
  const match = timed ?? UNTIMED.exec(text);
  const header = match?.[1] ?? "";
  // A plugin's channel has a name that we cannot know, so any two of these signs will do.
  const signs = [timed !== null, CHANNEL.test(header), MACHINE_DETAIL.test(header)];
  return match && signs.filter(Boolean).length >= 2 ? match : undefined;
}

export const hasEnvelope = (text: string): boolean => headerOf(text) !== undefined;

/** `Ada (4242)` is Ada. */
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
  // Telegram always gives the sender's id, so without one the colon is the person's own.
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
    ? { ...message, text: message.text.replace(MARK, "") }
    : message;
}

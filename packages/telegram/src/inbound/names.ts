import type { Sender } from "@turnkeeper/core/adapter";
import type { WireContent, WireOrigin, WireParty } from "./wire.js";

export const SOMEONE = "Someone";

export function nameOf({ title, first_name, last_name, username }: WireParty): string {
  return title || [first_name, last_name].filter(Boolean).join(" ") || username || SOMEONE;
}

export const person = (user: WireParty): Sender => ({ id: String(user.id), name: nameOf(user) });

export function senderOf(content: WireContent): Sender {
  const { from, sender_chat: chat, author_signature, sender_tag: tag } = content;
  if (chat) return { id: String(chat.id), name: author_signature ?? nameOf(chat) };
  if (!from) return { id: "unknown", name: SOMEONE };
  return { ...person(from), ...(tag && { name: `${nameOf(from)} (${tag})` }) };
}

/** The user or chat behind a message from elsewhere. A person can hide their account from this. */
export const partyOf = (origin: WireOrigin): WireParty | undefined =>
  origin.sender_user ?? origin.sender_chat ?? origin.chat;

/** Who first wrote a message that comes from elsewhere. */
export function authorOf(origin: WireOrigin): string | undefined {
  const party = partyOf(origin);
  if (!party) return origin.sender_user_name;
  return origin.author_signature ? `${nameOf(party)} (${origin.author_signature})` : nameOf(party);
}

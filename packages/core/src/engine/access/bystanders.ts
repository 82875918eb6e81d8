// A bystander is somebody who may not start a turn. In a workspace, a bystander's words reach the
// model only as a quote, in the reply of somebody who may.

import type { Sender } from "../../chat/message.js";
import { holdsMessage } from "../history/revise.js";
import { eraseTalk, isTalk, type Talk } from "../history/talk.js";
import type { StoredEntry } from "../kernel/entry.js";
import { mayTalk } from "../kernel/rights.js";
import type { ChatPolicy } from "../kernel/settings.js";

/** Whether this person's words are kept from the model in this chat. */
export const isUnheard = (sender: Sender, policy: ChatPolicy): boolean =>
  !policy.hearsBystanders && !mayTalk(sender, policy);

/**
 * Blanks the messages that the model may not read. They are not removed, because a caller that reads
 * page by page takes a short page for the last one. Each sender's rights are checked again here:
 * since the message was stored, the chat may have got a workspace, or the sender lost a right.
 */
export function withoutBystanders<E extends StoredEntry>(entries: E[], policy: ChatPolicy): E[] {
  return entries.map((entry) => {
    if (!isTalk(entry) || !isHidden(entry, policy)) return entry;
    const { id } = holdsMessage(entry) ? entry.message.sender : entry.sender;
    return eraseTalk(entry, { person: id });
  });
}

function isHidden(
  entry: Talk,
  policy: ChatPolicy,
): entry is Extract<Talk, { type: "message" | "edited" | "transcribed" | "passage" }> {
  if (entry.type === "transcribed" || entry.type === "passage")
    return isUnheard(entry.sender, policy);
  if (entry.type === "message" && entry.aside) return true;
  return holdsMessage(entry) && isUnheard(entry.message.sender, policy);
}

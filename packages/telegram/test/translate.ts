import { toInbound } from "../src/inbound/message.js";
import { messageSchema } from "../src/inbound/wire.js";

export const me = { id: 7, username: "keeper_bot" };

/** What the channel makes of a group's message with these fields. */
export function translate(fields) {
  const envelope = { message_id: 1, date: 1, chat: { id: -1, type: "group" } };
  return toInbound(messageSchema.parse({ ...envelope, ...fields }), String, me);
}

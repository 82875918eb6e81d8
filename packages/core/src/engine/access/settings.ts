import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  notAllowed: "You are not among those who can ask me things here.",
  paired:
    "You are an admin now, and I answer your direct messages. To add a group, send /allow there.",
  chatAllowed: "I answer in this chat from now on. /disallow undoes that.",
  chatDisallowed: "I no longer answer in this chat. /allow brings me back.",
  wholeChatAllowed:
    "I answer in this whole channel and all its threads from now on. /disallow undoes that.",
  wholeChatDisallowed:
    "I no longer answer in this whole channel, nor in any of its threads. /allow brings me back. To quiet me in one thread only, send /allow and then /mute.",
  blocked: "I ignore `{id}` from now on. `/unblock {id}` undoes that.",
  unblocked: "I listen to `{id}` again.",
  blockWhom:
    "Send that command in reply to one of their messages, or with their id. An admin cannot be blocked.",
  unpaired: "`{id}` is not an admin from now on.",
  unpairWhom: "Send that command in reply to another admin, or with their id.",
};

export type AccessSettings = NoticesOf<typeof notices>;

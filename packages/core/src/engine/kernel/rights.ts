import type { Sender } from "../../chat/message.js";
import type { ChatPolicy } from "./settings.js";

const isOn = (list: readonly string[], { id, roles = [] }: Sender): boolean =>
  list.includes(id) || roles.some((role) => list.includes(role));

export const isBlocked = (sender: Sender, { blocked }: Pick<ChatPolicy, "blocked">): boolean =>
  isOn(blocked, sender);

export const isAdmin = (sender: Sender, lists: Pick<ChatPolicy, "admins" | "blocked">): boolean =>
  isOn(lists.admins, sender) && !isBlocked(sender, lists);

/** Whether a turn may run in this person's name. */
export const mayTalk = (sender: Sender, policy: ChatPolicy): boolean =>
  !isBlocked(sender, policy) &&
  (policy.allowFrom === "everyone" || isOn(policy.allowFrom, sender) || isAdmin(sender, policy));

/** Admins who wait to be confirmed after a restore count too, so the bot is not left open to all. */
export const hasNoAdmins = ({ admins, unconfirmedUpTo }: ChatPolicy): boolean =>
  admins.length === 0 && unconfirmedUpTo === undefined;

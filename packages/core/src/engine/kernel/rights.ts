import type { Sender } from "../../chat/message.js";
import type { ChatPolicy } from "./settings.js";

const isOn = (list: readonly string[], { id, roles = [] }: Sender): boolean =>
  list.includes(id) || roles.some((role) => list.includes(role));

export const isBlocked = (sender: Sender, { blocked }: Pick<ChatPolicy, "blocked">): boolean =>
  isOn(blocked, sender);

/** Whether a list that grants a right has this person. A block takes every right away. */
export const isGrantedBy = (
  list: readonly string[],
  sender: Sender,
  policy: Pick<ChatPolicy, "blocked">,
): boolean => isOn(list, sender) && !isBlocked(sender, policy);

export const isAdmin = (sender: Sender, lists: Pick<ChatPolicy, "admins" | "blocked">): boolean =>
  isGrantedBy(lists.admins, sender, lists);

/** Whether a turn may run in this person's name. */
export const mayTalk = (sender: Sender, policy: ChatPolicy): boolean =>
  !isBlocked(sender, policy) &&
  (policy.allowFrom === "everyone" || isOn(policy.allowFrom, sender) || isAdmin(sender, policy));

/** Admins who wait to be confirmed after a restore count too, so the bot is not left open to all. */
export const hasNoAdmins = ({ admins, unconfirmedUpTo }: ChatPolicy): boolean =>
  admins.length === 0 && unconfirmedUpTo === undefined;

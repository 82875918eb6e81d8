// Who may talk to the bot, and the commands with which admins change that.

import { HOUR } from "../../time.js";
import type { CommandRow } from "../kernel/command.js";
import { isBlocked, mayTalk } from "../kernel/rights.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { answer, handled } from "../queue/answer.js";
import { type Request, sendersOf } from "../queue/state.js";
import { refuse } from "../refusals/index.js";
import { changeAccess } from "./journal.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";

export { entries, log } from "./entries.js";
export { notices } from "./settings.js";

/** What an admin is told when an id has been added to a list, or removed from it. */
const CONFIRMATIONS = {
  chats: { added: "chatAllowed", removed: "chatDisallowed" },
  blocked: { added: "blocked", removed: "unblocked" },
  admins: { added: "paired", removed: "unpaired" },
} as const;

/** The list has chats and no threads, so an admin who is in a thread is told how far the change goes. */
const IN_THREAD = { added: "wholeChatAllowed", removed: "wholeChatDisallowed" } as const;

type List = keyof typeof CONFIRMATIONS;

/** Whether the config has this id, in which case no command can remove it. */
function isInConfig({ access, policy }: Situation, list: List, id: string): boolean {
  if (list === "chats") return policy.inConfig === true;
  // The policy joins the config's list and the one made from the chat, so an id in both is in it twice.
  const copies = policy[list].filter((it) => it === id).length;
  return copies > (access[list].has(id) ? 1 : 0);
}

/** Adds an id to a list or removes it, and tells the admin. */
function change(call: Call, list: List, id: string, on: boolean): Step<NewEntry> {
  const { address, now, policy } = call.situation;
  const staysOn = !on && isInConfig(call.situation, list, id);
  const confirmations = list === "chats" && address.thread ? IN_THREAD : CONFIRMATIONS[list];
  const notice = staysOn ? "inConfig" : confirmations[on ? "added" : "removed"];
  const elsewhere = [changeAccess(address, call.request.id, { list, id, on }, now)];
  return { ...answer(call, fill(policy.notices[notice], { id })), elsewhere };
}

const ID = /^[\w.-]+$/;

function block(call: Call, on: boolean): Step<NewEntry> {
  const { sender, command } = call.request;
  const { policy, address } = call.situation;
  const id = command.argument;
  const protectedIds = [...policy.admins, sender.id, address.bot];
  const isProtected = [id, ...(command.roles ?? [])].some((it) => protectedIds.includes(it));
  if (!ID.test(id) || (on && isProtected)) return answer(call, policy.notices.blockWhom);
  return change(call, "blocked", id, on);
}

function unpair(call: Call): Step<NewEntry> {
  const { request, situation } = call;
  const { address, access, now, policy } = situation;
  const id = request.command.argument;
  // An admin cannot unpair themselves, so that one admin is always left.
  if (!ID.test(id) || id === request.sender.id) return answer(call, policy.notices.unpairWhom);
  const step = change(call, "admins", id, false);
  const wasPaired = access.admins.has(id) || access.unconfirmed?.admins.has(id);
  if (!wasPaired || isInConfig(situation, "admins", id)) return step;
  // Pairing also listed the person's direct chat, where no other admin could send `/disallow`.
  const elsewhere = (["admins", "chats"] as const).map((list) =>
    changeAccess(address, request.id, { list, id, on: false }, now),
  );
  return { ...answer(call, fill(policy.notices.unpaired, { id })), elsewhere };
}

const forAdmins = { grantsRights: true, urgent: true } as const;
const aboutSomebody = { ...forAdmins, argument: "id", takesQuotedSender: true } as const;

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    ...forAdmins,
    name: "allow",
    description: "Answer in this chat from now on",
    perform: (call) => change(call, "chats", call.situation.address.chat, true),
  },
  {
    ...forAdmins,
    name: "disallow",
    description: "Undo /allow, for this chat and all its threads",
    perform: (call) => change(call, "chats", call.situation.address.chat, false),
  },
  {
    ...aboutSomebody,
    name: "block",
    description: "Ignore the person you reply to, or name",
    perform: (call) => block(call, true),
  },
  {
    ...aboutSomebody,
    name: "unblock",
    description: "Undo /block",
    perform: (call) => block(call, false),
  },
  {
    ...aboutSomebody,
    name: "unpair",
    description: "Take away what a pairing code gave another admin",
    perform: unpair,
  },
];

/**
 * Refuses the waiting requests of people who may not start a turn. Rights are checked here, and not
 * on arrival, so that a queued message or a schedule stops when its author loses them.
 */
export function next(state: State, situation: Situation): Step<NewEntry> {
  const { policy, now } = situation;
  const isFromBlocked = (it: Request): boolean => sendersOf(it).some((by) => isBlocked(by, policy));
  const refused = state.queue.requests.filter(
    (it) =>
      isFromBlocked(it) ||
      (it.type !== "command" && !sendersOf(it).every((by) => mayTalk(by, policy))),
  );
  if (refused.length === 0) return wait();
  const silent = refused.filter((it) => isFromBlocked(it) || it.type !== "message" || it.implicit);
  if (silent.length > 0) return record(handled(silent, "not-allowed", now));
  const notice = policy.notices.notAllowed;
  return refuse(state, refused, { reason: "not-allowed", notice, until: now + HOUR }, now);
}

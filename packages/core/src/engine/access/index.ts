// Who may talk to the bot, and the commands with which admins change that.

import { HOUR } from "../../time.js";
import type { CommandRow } from "../kernel/command.js";
import { isBlocked, mayTalk } from "../kernel/rights.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { answer, handled } from "../queue/answer.js";
import { type Request, sendersOf } from "../queue/state.js";
import { refuse } from "../refusals/index.js";
import { changeAccess } from "./book.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";

export { entries, log } from "./entries.js";
export { notices } from "./settings.js";

/** For each list, the notices for taking an id off it and for putting one on it. */
const DONE = {
  chats: ["chatDisallowed", "chatAllowed"],
  blocked: ["unblocked", "blocked"],
  admins: ["unpaired", "paired"],
} as const;

function change(call: Call, list: keyof typeof DONE, id: string, on: boolean): Step<NewEntry> {
  const { address, now, access, policy } = call.situation;
  // The policy's list is the config's followed by the chat's, so an id that both have is in it twice.
  const count = (ids: readonly string[]): number => ids.filter((it) => it === id).length;
  const inConfig =
    list === "chats" ? policy.inConfig : count(policy[list]) > (access[list].has(id) ? 1 : 0);
  const name = !on && inConfig ? "inConfig" : DONE[list][on ? 1 : 0];
  const elsewhere = [changeAccess(address, call.request.id, { list, id, on }, now)];
  return { ...answer(call, fill(policy.notices[name], { id })), elsewhere };
}

const ID = /^[\w.-]+$/;

function block(call: Call, on: boolean): Step<NewEntry> {
  const { sender, command } = call.request;
  const { policy, address } = call.situation;
  const id = command.argument;
  const isProtected = [id, ...(command.roles ?? [])].some((it) =>
    [...policy.admins, sender.id, address.bot].includes(it),
  );
  if (!ID.test(id) || (on && isProtected)) return answer(call, policy.notices.blockWhom);
  return change(call, "blocked", id, on);
}

function unpair(call: Call): Step<NewEntry> {
  const id = call.request.command.argument;
  // An admin cannot unpair themselves, so that one admin is always left.
  if (!ID.test(id) || id === call.request.sender.id)
    return answer(call, call.situation.policy.notices.unpairWhom);
  return change(call, "admins", id, false);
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
    description: "Undo /allow",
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

/** Rights are checked when a request's turn comes, so a schedule has only what its owner still has. */
export function next(state: State, situation: Situation): Step<NewEntry> {
  const { policy, now } = situation;
  const isFromBlocked = (it: Request): boolean => sendersOf(it).some((by) => isBlocked(by, policy));
  const refused = state.queue.requests.filter(
    (it) =>
      isFromBlocked(it) ||
      (it.type !== "command" && !sendersOf(it).every((by) => mayTalk(by, policy))),
  );
  if (refused.length === 0) return wait();
  const silent = refused.filter((it) => isFromBlocked(it) || it.type !== "message");
  if (silent.length > 0) return record(handled(silent, "not-allowed", now));
  const notice = policy.notices.notAllowed;
  return refuse(state, refused, { reason: "not-allowed", notice, until: now + HOUR }, now);
}

// Who may talk to the bot, and the commands with which admins change that.

import * as z from "zod";
import { HOUR } from "../../time.js";
import { answer, type CommandCall, type CommandRow } from "../command.js";
import { entry, type Formats, type Logs, line } from "../feature.js";
import type { State } from "../machine.js";
import { handled, type Request, sendersOf } from "../queue/requests.js";
import { refuse } from "../refusals/index.js";
import { isBlocked, mayTalk } from "../rights.js";
import { record, type Situation, type Step, wait } from "../step.js";
import { type AccessBook, changeAccess } from "./book.js";

/** These are entries of books, and of no conversation. */
export const entries = [
  entry("access-changed", {
    list: z.enum(["admins", "chats", "blocked"]),
    id: z.string(),
    on: z.boolean(),
  }),
  entry("pairing-opened", { code: z.string(), expiresAt: z.number() }),
  entry("pairing-failed", { sender: z.string() }),
  entry("pairing-used", { code: z.string(), claim: z.string() }),
];

export const formats: Formats = {
  "access-changed": 2,
  "pairing-opened": 2,
  "pairing-failed": 2,
  "pairing-used": 2,
};

export const log: Logs = {
  "access-changed": ({ list, id, on }) =>
    line("info", `${id} was ${on ? "added to" : "removed from"} ${list}`, { list, id, on }),
  "pairing-failed": () => line("warn", "somebody sent a wrong pairing code"),
};

export const notices = {
  notAllowed: "You are not among those who can ask me things here.",
  paired:
    "You are an admin now, and I answer your direct messages. To add a group, send /allow there.",
  chatAllowed: "I answer in this chat from now on. /disallow undoes that.",
  chatDisallowed: "I no longer answer in this chat. /allow brings me back.",
  inConfig: "That is set in my configuration, so my operator has to change it there.",
  blocked: "I ignore `{id}` from now on. `/unblock {id}` undoes that.",
  unblocked: "I listen to `{id}` again.",
  blockWhom:
    "Send that command in reply to one of their messages, or with their id. An admin cannot be blocked.",
  unpaired: "`{id}` is not an admin from now on.",
  unpairWhom: "Send that command in reply to another admin, or with their id.",
};

const DONE = {
  chats: ["chatDisallowed", "chatAllowed"],
  blocked: ["unblocked", "blocked"],
  admins: ["unpaired", "paired"],
} as const;

function change(call: CommandCall, list: keyof AccessBook, id: string, on: boolean): Step {
  const { address, now, access, policy } = call.situation;
  // These lists are the config's and the book's, end to end.
  const count = (ids: readonly string[]): number => ids.filter((it) => it === id).length;
  const inConfig =
    list === "chats" ? policy.inConfig : count(policy[list]) > (access[list].has(id) ? 1 : 0);
  const name = !on && inConfig ? "inConfig" : DONE[list][on ? 1 : 0];
  const elsewhere = [changeAccess(address, call.request.id, { list, id, on }, now)];
  return { ...answer(call, { name, values: { id } }), elsewhere };
}

const ID = /^[\w.-]+$/;

function block(call: CommandCall, on: boolean): Step {
  const { sender, command } = call.request;
  const { policy, address } = call.situation;
  const id = command.argument;
  const isSpared = on && [...policy.admins, sender.id, address.bot].includes(id);
  if (!ID.test(id) || isSpared) return answer(call, { name: "blockWhom" });
  return change(call, "blocked", id, on);
}

function unpair(call: CommandCall): Step {
  const id = call.request.command.argument;
  // Not oneself, so that an admin is always left.
  if (!ID.test(id) || id === call.request.sender.id) return answer(call, { name: "unpairWhom" });
  return change(call, "admins", id, false);
}

const forAdmins = { grantsRights: true, urgent: true } as const;
const aboutSomebody = { ...forAdmins, argument: "id", takesQuotedSender: true } as const;

export const commands: readonly CommandRow[] = [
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
export function next(state: State, situation: Situation): Step {
  const { policy, now } = situation;
  const isMute = (it: Request): boolean => sendersOf(it).some((by) => isBlocked(by, policy));
  const refused = state.queue.requests.filter(
    (it) =>
      isMute(it) || (it.type !== "command" && !sendersOf(it).every((by) => mayTalk(by, policy))),
  );
  if (refused.length === 0) return wait();
  const silent = refused.filter((it) => isMute(it) || it.type !== "message");
  if (silent.length > 0) return record(handled(silent, "not-allowed", now));
  const notice = { name: "notAllowed" } as const;
  return refuse(state, refused, { reason: "not-allowed", notice, until: now + HOUR }, situation);
}

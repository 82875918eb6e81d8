import type { Sender } from "../../chat/message.js";
import type { Moment } from "../kernel/environment.js";
import { isAdmin, isGrantedBy, mayTalk } from "../kernel/rights.js";
import { fill } from "../kernel/settings.js";
import type { NewEntry, Policy, State } from "./needs.js";
import { labelsOf, type Question } from "./state.js";

/** Admins and approvers may answer any question. Whoever started the turn may answer a choice. */
export const mayAnswer = (
  by: Sender,
  { kind }: Question,
  { turn }: State,
  policy: Policy,
): boolean =>
  isAdmin(by, policy) ||
  isGrantedBy(policy.approvers, by, policy) ||
  (kind === "choice" && mayTalk(by, policy) && !!turn?.senders.some(({ id }) => id === by.id));

export interface Press {
  notice: string;
  /** What to record if the press counts. Two answers share a key, so only the first is stored. */
  counted?: { key: string; entry: NewEntry };
}

function pressChoice(
  open: Question,
  action: string,
  pressed: Extract<NewEntry, { type: "pressed" }>,
  seq: number,
  { notices }: Policy,
): Press {
  const { approval, at } = pressed;
  const choice = action === "allow" ? undefined : Number(action);
  if (choice !== undefined && open.choices?.[choice] === undefined)
    return { notice: notices.expired };
  const tell = (name: "chosen" | "ticked", picked: number[]): string =>
    fill(notices[name], { choices: labelsOf(open, picked) || "nothing" });
  if (choice === undefined || !open.multiple) {
    const notice = tell("chosen", choice === undefined ? open.picked : [choice]);
    return { notice, counted: { key: `approval:${approval}`, entry: { ...pressed, choice } } };
  }
  const on = !open.picked.includes(choice);
  return {
    notice: tell(
      "ticked",
      on ? [...open.picked, choice] : open.picked.filter((it) => it !== choice),
    ),
    counted: {
      key: `pick:${approval}:${choice}:${seq}`,
      entry: { type: "picked", at, approval, choice, on },
    },
  };
}

/** What to tell the person who pressed a button, and what to record. */
export function takePress(
  state: State,
  by: Sender,
  value: string,
  { now: at, policy }: Moment<Policy>,
): Press {
  const { notices } = policy;
  const [, action = "", id] = /^tk:(allow|always|deny|\d):([\d.]+)$/.exec(value) ?? [];
  const open = state.questions.find((it) => it.id === id);
  if (open && !mayAnswer(by, open, state, policy))
    return { notice: open.kind === "choice" ? notices.notYours : notices.adminsOnly };
  if (!open || open.answer || open.expiresAt <= at || !state.turn)
    return { notice: notices.expired };

  const allow = action !== "deny";
  const pressed = { type: "pressed", at, approval: open.id, allow, by } as const;
  if (open.kind === "choice") return pressChoice(open, action, pressed, state.seq, policy);
  const always =
    (action === (open.lasting ? "allow" : "always") && open.rules !== undefined) || undefined;
  if (allow && !always && action !== "allow") return { notice: notices.expired };
  const verdict = allow ? (always ? "alwaysAllowed" : "allowed") : "denied";
  return {
    notice: notices[verdict],
    counted: { key: `approval:${id}`, entry: { ...pressed, always } },
  };
}

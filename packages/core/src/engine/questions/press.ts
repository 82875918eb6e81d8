import type { Sender } from "../../chat/message.js";
import type { NewEntry, State } from "../machine.js";
import type { Notice } from "../notices.js";
import type { Policy } from "../policy.js";
import { isAdmin, mayTalk } from "../rights.js";
import type { Moment } from "../step.js";
import { labelsOf, type Question } from "./state.js";

/** A choice is also for whoever asked. What lets the model act is for admins alone. */
export const mayAnswer = (
  by: Sender,
  { kind }: Question,
  { turn }: State,
  policy: Policy,
): boolean =>
  isAdmin(by, policy) ||
  (kind === "choice" && mayTalk(by, policy) && !!turn?.senders.some(({ id }) => id === by.id));

export interface Press {
  notice: Notice;
  /** What to record if the press counts. Of two answers, only the first gets the key. */
  counted?: { key: string; entry: NewEntry };
}

function pressChoice(
  open: Question,
  action: string,
  pressed: Extract<NewEntry, { type: "pressed" }>,
  seq: number,
): Press {
  const { approval, at } = pressed;
  const choice = action === "allow" ? undefined : Number(action);
  if (choice !== undefined && open.choices?.[choice] === undefined)
    return { notice: { name: "expired" } };
  const tell = (name: "chosen" | "ticked", picked: number[]): Notice => ({
    name,
    values: { choices: labelsOf(open, picked) || "nothing" },
  });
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
  { now: at, policy }: Moment,
): Press {
  const [, action = "", id] = /^tk:(allow|always|deny|\d):([\d.]+)$/.exec(value) ?? [];
  const open = state.questions.find((it) => it.id === id);
  if (open && !mayAnswer(by, open, state, policy))
    return { notice: { name: open.kind === "choice" ? "notYours" : "adminsOnly" } };
  if (!open || open.answer || open.expiresAt <= at || !state.turn)
    return { notice: { name: "expired" } };

  const allow = action !== "deny";
  const pressed = { type: "pressed", at, approval: open.id, allow, by } as const;
  if (open.kind === "choice") return pressChoice(open, action, pressed, state.seq);
  const always = (action === "always" && open.rules !== undefined) || undefined;
  if (allow && !always && action !== "allow") return { notice: { name: "expired" } };
  const verdict = allow ? (always ? "alwaysAllowed" : "allowed") : "denied";
  return {
    notice: { name: verdict },
    counted: { key: `approval:${id}`, entry: { ...pressed, always } },
  };
}

import { SECOND } from "../../time.js";
import type { NewEntry, State } from "../machine.js";
import { wordNotice } from "../notices.js";
import { turnReply } from "../outbox/replies.js";
import type { Situation } from "../step.js";
import { openTurn, type Turn } from "../turn/state.js";

type SettledReason = "pressed" | "timeout" | "interrupted" | Unaskable;
type Unaskable = "no-admins" | "not-addressed" | "too-many";

export const settle = (
  approval: string,
  allowed: boolean,
  reason: SettledReason,
  at: number,
): NewEntry => ({ type: "approval-settled", at, approval, allowed, reason });

export function readButton(value: string): { id: string | undefined; allow: boolean } {
  const [, choice, id] = /^tk:(allow|deny):([\d.]+)$/.exec(value) ?? [];
  return { id, allow: choice === "allow" };
}

/** JSON in which nothing is invisible and nothing can close the code fence. */
function shown(value: unknown): string {
  const escaped = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return (JSON.stringify(value, null, 2) ?? "null").replace(
    /`{3,}|[\p{Cf}\p{Zl}\p{Zp}\u007f-\u009f]/gu,
    (found) => found.split("").map(escaped).join(""),
  );
}

function unaskable(
  { kind, senders }: Turn,
  { policy, openQuestions }: Situation,
): Unaskable | undefined {
  if (policy.admins.length === 0) return "no-admins";
  if (kind !== "user_request") return "not-addressed";
  // Each open question keeps a process waiting.
  const isOver = senders.every(({ id }) => openQuestions(id) >= policy.limits.openQuestions);
  return senders.length > 0 && isOver ? "too-many" : undefined;
}

/** Asks the chat's admins about a tool call. With nobody to ask, it is denied at once. */
export function askApproval(
  state: State,
  { tool, input }: { tool: string; input: unknown },
  situation: Situation,
): { approval: string; entries: NewEntry[] } {
  const { now: at, policy } = situation;
  const turn = openTurn(state);
  const approval = `${turn.id}.${turn.replies}`;
  const reason = unaskable(turn, situation);
  if (reason) return { approval, entries: [settle(approval, false, reason, at)] };
  const values = { tool, input: `\`\`\`json\n${shown(input)}\n\`\`\`` };
  const question = turnReply(
    turn,
    "approval",
    wordNotice({ name: "approval", values }, policy),
    at,
  );
  const buttons = [
    { label: "Allow", value: `tk:allow:${approval}` },
    { label: "Deny", value: `tk:deny:${approval}` },
  ];
  const expiresAt = Math.ceil(at + policy.limits.approvalSeconds * SECOND);
  const asked: NewEntry = { type: "approval-asked", at, approval, tool, expiresAt };
  return { approval, entries: [asked, { ...question, buttons }] };
}

import type { Sender } from "../chat/message.js";
import { type NoticeName, wordNotice } from "../delivery/notices.js";
import { type Moment, turnReply } from "../delivery/replies.js";
import type { NewEntry } from "../journal/entries.js";
import type { State, Turn } from "../journal/state.js";
import { SECOND } from "../time.js";
import { record, type Situation, type Step, wait } from "./step.js";

const BUTTON = /^tk:(allow|deny):([\d.]+)$/;

/** JSON in which nothing is invisible and nothing can close the code fence. */
function shown(value: unknown): string {
  const escaped = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return (JSON.stringify(value, null, 2) ?? "null").replace(
    /`{3,}|[\p{Cf}\p{Zl}\p{Zp}\u007f-\u009f]/gu,
    (found) => found.split("").map(escaped).join(""),
  );
}

/** Asks the chat's admins about a tool call. With nobody to ask, it is denied at once. */
export function askApproval(
  turn: Turn,
  call: { tool: string; input: unknown },
  { now: at, policy }: Moment,
): { approval: string; entries: NewEntry[] } {
  const approval = `${turn.id}.${turn.replies}`;
  if (policy.admins.length === 0 || turn.kind !== "user_request") {
    const reason = policy.admins.length === 0 ? "no-admins" : "not-addressed";
    return {
      approval,
      entries: [{ type: "approval-settled", at, approval, allowed: false, reason }],
    };
  }
  const values = { tool: call.tool, input: `\`\`\`json\n${shown(call.input)}\n\`\`\`` };
  const buttons = [
    { label: "Allow", value: `tk:allow:${approval}` },
    { label: "Deny", value: `tk:deny:${approval}` },
  ];
  const expiresAt = Math.ceil(at + policy.limits.approvalSeconds * SECOND);
  const question = turnReply(
    turn,
    "approval",
    wordNotice({ name: "approval", values }, policy.notices),
    at,
  );
  return {
    approval,
    entries: [
      { type: "approval-asked", at, approval, tool: call.tool, expiresAt },
      { ...question, buttons },
    ],
  };
}

export type Press =
  | { action: "record"; key: string; entry: NewEntry; notice: NoticeName }
  | { action: "refuse"; notice: NoticeName };

export function takePress(state: State, by: Sender, value: string, { now, policy }: Moment): Press {
  if (!policy.admins.includes(by.id)) return { action: "refuse", notice: "adminsOnly" };
  const [, choice, id] = BUTTON.exec(value) ?? [];
  const open = state.turn?.approvals.find(
    (approval) => approval.id === id && approval.expiresAt > now,
  );
  if (!open) return { action: "refuse", notice: "expired" };
  const allow = choice === "allow";
  return {
    action: "record",
    key: `approval:${open.id}`,
    entry: { type: "pressed", at: now, approval: open.id, allow, by },
    notice: allow ? "allowed" : "denied",
  };
}

/** An approval belongs to the run that asked: a restart denies it, as a timeout does. */
export function nextApproval({ turn }: State, { now: at, run }: Situation): Step {
  const approvals = turn?.approvals ?? [];
  for (const { id: approval, allow, expiresAt } of approvals) {
    const settle = (allowed: boolean, reason: string): Step =>
      record({ type: "approval-settled", at, approval, allowed, reason });
    if (run !== "running") return settle(false, "interrupted");
    if (allow !== undefined) return settle(allow, "pressed");
    if (expiresAt <= at) return settle(false, "timeout");
  }
  return wait(approvals[0]?.expiresAt);
}

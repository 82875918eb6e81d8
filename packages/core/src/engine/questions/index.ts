// A question has choices, people who may answer it, and a deadline. An approval is one kind.

import * as z from "zod";
import { type Sender, senderSchema } from "../../chat/message.js";
import { entry, type Folds, type Logs, line } from "../feature.js";
import type { NewEntry, NoticeName, State } from "../machine.js";
import { type Moment, record, type Situation, type Step, wait } from "../step.js";
import { readButton, settle } from "./approval.js";

export const entries = [
  entry("approval-asked", { approval: z.string(), tool: z.string(), expiresAt: z.number() }),
  entry("pressed", { approval: z.string(), allow: z.boolean(), by: senderSchema }),
  entry("approval-settled", { approval: z.string(), allowed: z.boolean(), reason: z.string() }),
];

const verdict = (allowed: boolean): string => (allowed ? "allowed" : "denied");

export const log: Logs = {
  "approval-asked": ({ tool }) => line("info", `asked for approval of ${tool}`, { tool }),
  pressed: ({ allow, by }) => line("info", `${verdict(allow)} by ${by.id}`, { by: by.id }),
  "approval-settled": ({ allowed, reason }) =>
    line("info", `tool call ${verdict(allowed)}: ${reason}`, { allowed, reason }),
};

/** The open questions. */
export const stateSchema = z.array(
  z.object({ id: z.string(), expiresAt: z.number(), allow: z.boolean().optional() }),
);
export const initial = (): State["questions"] => [];

export const notices = {
  approval: "May I run `{tool}` with this input?\n\n{input}",
  allowed: "Allowed.",
  denied: "Denied.",
  expired: "That request is no longer open.",
};

export const fold: Folds = {
  "approval-asked": ({ questions }, { approval: id, expiresAt }) => ({
    questions: [...questions, { id, expiresAt }],
  }),
  pressed: ({ questions }, { approval, allow }) => ({
    questions: questions.map((open) => (open.id === approval ? { ...open, allow } : open)),
  }),
  "approval-settled": ({ questions }, { approval }) => ({
    questions: questions.filter(({ id }) => id !== approval),
  }),
  "turn-ended": () => ({ questions: [] }),
};

/** A question belongs to the run that asked: a restart denies it, as a timeout does. */
export function next({ questions }: State, { now, run }: Situation): Step {
  for (const { id, allow, expiresAt } of questions) {
    if (run !== "running") return record(settle(id, false, "interrupted", now));
    if (allow !== undefined) return record(settle(id, allow, "pressed", now));
    if (expiresAt <= now) return record(settle(id, false, "timeout", now));
  }
  return wait(questions[0]?.expiresAt);
}

/** What to tell the person who pressed a button, and what to record if the press counts. */
export function takePress(
  state: State,
  by: Sender,
  value: string,
  { now, policy }: Moment,
): { notice: NoticeName; counted?: { key: string; entry: NewEntry } } {
  if (!policy.admins.includes(by.id)) return { notice: "adminsOnly" };
  const { id, allow } = readButton(value);
  const open = state.questions.find((question) => question.id === id && question.expiresAt > now);
  if (!open) return { notice: "expired" };
  const entry: NewEntry = { type: "pressed", at: now, approval: open.id, allow, by };
  return { notice: allow ? "allowed" : "denied", counted: { key: `approval:${id}`, entry } };
}

// A question has choices, people who may answer it, and a deadline. Approvals and plans are questions
// too. A question stays open through a restart, in case the rerun asks it again.

import { escapeTags, framed } from "../../prompt/markup.js";
import type { CommandRow } from "../kernel/command.js";
import { record, type Step, wait } from "../kernel/step.js";
import { granted, grantFor } from "../permissions/granted.js";
import { answer } from "../queue/answer.js";
import { settle } from "./ask.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";
import { pointMessages } from "./pointer.js";
import { type Answer, isAsking, isAwaited, type Question } from "./state.js";
import { type TranscribeStep, takeTyped } from "./typed.js";

export { entries, log } from "./entries.js";
export { fold } from "./fold.js";
export { limits, notices } from "./settings.js";
export { initial, stateSchema } from "./state.js";

function deniable({ state }: Call): Question | undefined {
  const open = state.questions.filter((it) => it.kind !== "choice" && !it.answer);
  return open.find((it) => !it.isOrphan) ?? open[0];
}

function deny(call: Call): Step<NewEntry> {
  const { seq: typed, sender: by } = call.request;
  const { id: approval = "", kind } = deniable(call) ?? {};
  return answer(call, call.situation.policy.notices[kind === "plan" ? "planSentBack" : "denied"], {
    type: "pressed",
    at: call.situation.now,
    approval,
    allow: false,
    by,
    typed,
  });
}

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "deny",
    description: "Deny the open request or send a plan back, with a reason",
    argument: "reason",
    pattern: /\S/,
    show: (call) => (deniable(call) ? undefined : call.situation.policy.notices.expired),
    perform: deny,
    delegates: ({ situation }) => situation.policy.approvers,
    grantsRights: true,
    urgent: true,
  },
];

/** The rules or the mode that an answer changes, besides settling its own call. */
function lastingChanges(
  { kind, rules = [], host, lasting, askedBy }: Question,
  { allow, always }: Answer,
  state: State,
  situation: Situation,
): NewEntry[] {
  const { now: at } = situation;
  const grant = askedBy ?? grantFor(situation);
  if (always)
    return rules.map((rule) => ({ type: "rule-added", at, rule, host, lasting, ...grant }));
  const endsPlanning = kind === "plan" && allow && granted(state, situation).mode === "plan";
  return endsPlanning ? [{ type: "mode-set", at, ...grant }] : [];
}

/** Closes the questions that a restart left open, and that the rerun did not ask again. */
function withdraw(state: State, situation: Situation): Step<NewEntry> {
  const { questions } = state;
  const { now: at, policy } = situation;
  const text = policy.notices.withdrawn;
  const notice: NewEntry = {
    type: "reply",
    at,
    source: "notice",
    text,
    key: `${questions[0]?.id}!`,
  };
  // Whoever pressed Always allow was told that the rule holds.
  const settled = questions.flatMap((it) => [
    ...(it.answer?.always ? lastingChanges(it, it.answer, state, situation) : []),
    settle(it.id, false, "interrupted", at),
  ]);
  return record(...settled, notice);
}

export function next(state: State, situation: Situation): Step<NewEntry> | TranscribeStep {
  const { now, run, draining } = situation;
  if (state.questions.length === 0) return wait();
  if (!state.turn) return withdraw(state, situation);
  if (run !== "running") return wait();
  const open = state.questions.filter(isAwaited);
  for (const question of open) {
    const { id, answer, expiresAt } = question;
    if (answer)
      return record<NewEntry>(
        ...lastingChanges(question, answer, state, situation),
        settle(id, answer.allow, "pressed", now),
      );
    const typed = takeTyped(question, state, situation);
    if (typed) return typed;
    if (expiresAt <= now) return record<NewEntry>(settle(id, false, "timeout", now));
  }
  const pointer = pointMessages(state, situation);
  if (pointer.length > 0) return record<NewEntry>(...pointer);
  // No answer can come during a shutdown, so there is nothing to wait for.
  return draining && isAsking(state)
    ? { action: "stop-run", why: "leaving" }
    : wait(Math.min(...open.map(({ expiresAt }) => expiresAt)));
}

function note({ kind, text, answer, isDone }: Question): string {
  const asked = escapeTags(text);
  // When a shutdown cuts a call short, the agent may record the call as rejected by the user.
  if (!isDone)
    return `When you were interrupted, the chat had been asked this for you, and it was not carried out. If your history shows it as rejected, that was the interruption, and not a person. If you still need it, make exactly the same call again, and you get their answer:\n${asked}`;
  const verdict = kind === "choice" ? "answered" : answer?.allow ? "approved" : "sent back";
  const words = answer?.text ? `\n${framed("chat-message", {}, answer.text)}` : "";
  return `Earlier in this turn, the chat ${verdict} this:\n${asked}${words}`;
}

export const notes = ({ questions }: State): string[] => questions.map(note);

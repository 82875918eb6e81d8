// A question has choices, people who may answer it, and a deadline. Approvals and plans are kinds.
// It stays open through a restart, for the rerun that asks it again.

import { escapeTags, framed } from "../../prompt/markup.js";
import type { CommandRow } from "../kernel/command.js";
import { record, type Step, wait } from "../kernel/step.js";
import { answer, handled } from "../queue/answer.js";
import { settle } from "./ask.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";
import { mayAnswer } from "./press.js";
import { type Answer, isAsking, isAwaited, type Question } from "./state.js";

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
  const approval = deniable(call)?.id ?? "";
  return answer(call, call.situation.policy.notices.denied, {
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
    description: "Deny the open request, with a reason",
    argument: "reason",
    pattern: /\S/,
    show: (call) => (deniable(call) ? undefined : call.situation.policy.notices.expired),
    perform: deny,
    grantsRights: true,
    urgent: true,
  },
];

/** Words answer a choice, and send a plan back. They deny an approval only as a reply to it. */
function takeTyped(question: Question, state: State, { now: at, policy }: Situation): NewEntry[] {
  for (const { seq, sender: by, isReply } of question.typed) {
    const request = state.queue.requests.find((it) => it.seq === seq && it.type === "message");
    if (!request || !mayAnswer(by, question, state, policy)) continue;
    if (question.kind === "approval" && !isReply) continue;
    const allow = question.kind === "choice";
    return [
      handled([request], "answer", at),
      { type: "pressed", at, approval: question.id, allow, by, typed: seq },
    ];
  }
  return [];
}

/** What an answer changes beyond its own call. */
function lastingChanges(
  { kind, rules = [] }: Question,
  { allow, always }: Answer,
  state: State,
  situation: Situation,
): NewEntry[] {
  const {
    now: at,
    policy: { profile },
  } = situation;
  if (always) return rules.map((rule) => ({ type: "rule-added", at, rule, profile }));
  const endsPlanning = kind === "plan" && allow && state.permissions.mode?.mode === "plan";
  return endsPlanning ? [{ type: "mode-set", at, profile }] : [];
}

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

export function next(state: State, situation: Situation): Step<NewEntry> {
  const { now, run, draining } = situation;
  if (state.questions.length === 0) return wait();
  if (!state.turn) return withdraw(state, situation);
  if (run !== "running") return wait();
  const open = state.questions.filter(isAwaited);
  for (const question of open) {
    const { id, answer, expiresAt } = question;
    if (answer)
      return record(
        ...lastingChanges(question, answer, state, situation),
        settle(id, answer.allow, "pressed", now),
      );
    const typed = takeTyped(question, state, situation);
    if (typed.length > 0) return record(...typed);
    if (expiresAt <= now) return record(settle(id, false, "timeout", now));
  }
  // No answer can come during a shutdown, so there is nothing to wait for.
  return draining && isAsking(state)
    ? { action: "stop-run", why: "leaving" }
    : wait(Math.min(...open.map(({ expiresAt }) => expiresAt)));
}

function note({ kind, text, answer, isDone }: Question): string {
  const asked = escapeTags(text);
  // The CLI writes a call that a shutdown cut short into its session as rejected by the user.
  if (!isDone)
    return `When you were interrupted, the chat had been asked this for you, and it was not carried out. If your history shows it as rejected, that was the interruption, and not a person. If you still need it, make exactly the same call again, and you get their answer:\n${asked}`;
  const verdict = kind === "choice" ? "answered" : answer?.allow ? "approved" : "sent back";
  const words = answer?.text ? `\n${framed("chat-message", {}, answer.text)}` : "";
  return `Earlier in this turn, the chat ${verdict} this:\n${asked}${words}`;
}

export const notes = ({ questions }: State): string[] => questions.map(note);

// A question has choices, people who may answer it, and a deadline. Approvals and plans are kinds.
// It stays open through a restart, for the rerun that asks it again.

import { escapeTags, framed } from "../../prompt/markup.js";
import { answer, type CommandCall, type CommandRow } from "../command.js";
import { type Logs, line } from "../feature.js";
import type { NewEntry, State } from "../machine.js";
import { wordNotice } from "../notices.js";
import { handled } from "../queue/requests.js";
import { record, type Situation, type Step, wait } from "../step.js";
import { settle } from "./ask.js";
import { mayAnswer } from "./press.js";
import { type Answer, isAsking, isAwaited, type Question } from "./state.js";

export { entries, fold, formats, initial, stateSchema } from "./state.js";

const verdict = (allowed: boolean): string => (allowed ? "allowed" : "denied");

export const log: Logs = {
  "approval-asked": ({ tool }) => line("info", `asked for approval of ${tool}`, { tool }),
  pressed: ({ allow, by }) => line("info", `${verdict(allow)} by ${by.id}`, { by: by.id }),
  "approval-settled": ({ allowed, reason }) =>
    line("info", `tool call ${verdict(allowed)}: ${reason}`, { allowed, reason }),
};

export const notices = {
  approval: "May I run `{tool}` with this input?\n\n{input}",
  restInFile: "All of it is in the file above.",
  alwaysAdds: "Always allow adds the rule {rules} to this chat.",
  plan: "Shall I go ahead with this plan? To change it, reply with what you want.",
  chooseOne: "Press one, or reply with your own answer.",
  chooseSeveral: "Press all that apply and then Done, or reply with your own answer.",
  allowed: "Allowed.",
  alwaysAllowed: "Allowed, and from now on. /rules lists and revokes such rules.",
  denied: "Denied.",
  chosen: "Chosen: {choices}",
  ticked: "So far: {choices}. Press Done to send it.",
  notYours: "That question is for whoever asked me.",
  expired: "That request is no longer open.",
  withdrawn:
    "I was restarted while I waited for an answer, and did not come back to that question. Its buttons no longer count.",
};

function deniable({ state }: CommandCall): Question | undefined {
  const open = state.questions.filter((it) => it.kind !== "choice" && !it.answer);
  return open.find((it) => !it.isOrphan) ?? open[0];
}

function deny(call: CommandCall): Step {
  const { seq: typed, sender: by } = call.request;
  const approval = deniable(call)?.id ?? "";
  return answer(
    call,
    { name: "denied" },
    { type: "pressed", at: call.situation.now, approval, allow: false, by, typed },
  );
}

export const commands: readonly CommandRow[] = [
  {
    name: "deny",
    description: "Deny the open request, with a reason",
    argument: "reason",
    pattern: /\S/,
    show: (call) => (deniable(call) ? undefined : { name: "expired" }),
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

function withdraw(state: State, situation: Situation): Step {
  const { questions } = state;
  const { now: at, policy } = situation;
  const text = wordNotice({ name: "withdrawn" }, policy);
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

export function next(state: State, situation: Situation): Step {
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

// While a question is open, whatever has to wait for it is told why, once.

import { DAY } from "../../time.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { Request } from "../queue/state.js";
import type { RefusalEntry } from "../refusals/entries.js";
import { wasTold } from "../refusals/index.js";
import type { Situation, State } from "./needs.js";
import { mayAnswer } from "./press.js";
import { isAwaited, type Question, questionOf } from "./state.js";

type Asked = Pick<State, "questions" | "outbox" | "refusals">;
type Pointer = (RefusalEntry | OutboxEntry)[];

/** The first open question whose post the chat has. */
const shownQuestion = ({ questions, outbox }: Asked): Question | undefined =>
  questions.find(
    (it) => isAwaited(it) && !outbox.replies.some((reply) => questionOf(reply) === it.id),
  );

const told = ({ id }: Question, topic: string, at: number): RefusalEntry => ({
  type: "told",
  at,
  about: `${id}#${topic}`,
  until: at + DAY,
});

/** Records that another notice has pointed to the open questions already. */
export const markPointed = ({ questions }: Asked, at: number): RefusalEntry[] =>
  questions.filter(isAwaited).map((it) => told(it, "open", at));

/** Posts `text` in reply to the question, unless the question has had a pointer on this `topic`. */
function point(state: Asked, question: Question, topic: string, text: string, at: number): Pointer {
  const about = `${question.id}#${topic}`;
  if (wasTold(state, about, at)) return [];
  return [
    told(question, topic, at),
    { type: "reply", at, source: "notice", text, key: about, replyTo: question.posts.at(-1) },
  ];
}

/** Says that a command waits for the open question. */
export function pointCommand(state: Asked, name: string, text: string, now: number): Pointer {
  const question = shownQuestion(state);
  return question ? point(state, question, `command-${name}`, text, now) : [];
}

/**
 * Tells whoever writes that the turn waits for the open question. Somebody who could settle the
 * question is told how instead, also if an earlier pointer has gone to somebody else.
 */
export function pointMessages(state: State, { now, policy }: Situation): Pointer {
  const question = shownQuestion(state);
  if (!question) return [];
  const isNew = (it: Request): boolean => it.seq > question.seq;
  const senders = state.queue.requests
    .filter(isNew)
    .flatMap((it) => (it.type === "message" && it.addressed ? [it.sender] : []));
  if (senders.length === 0 || wasTold(state, `${question.id}#how`, now)) return [];
  const { kind } = question;
  const { notices } = policy;
  return kind !== "choice" && senders.some((by) => mayAnswer(by, question, state, policy))
    ? point(state, question, "how", notices[kind === "plan" ? "planOpen" : "approvalOpen"], now)
    : point(state, question, "open", notices.questionOpen, now);
}

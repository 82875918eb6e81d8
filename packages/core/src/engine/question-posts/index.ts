// When a question is over, its post is edited: the buttons go, and a last line gives the outcome and
// who decided. Each attempt is journalled after it is made, so a crash only repeats the same edit.

import type { Part, SendOutcome } from "../../ports/channel.js";
import { clip, codeBlock, codeSpan } from "../../text/quote.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { isRetryDue, retryTime } from "../outbox/retry.js";
import type { Outbound } from "../outbox/steps.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Outcome } from "./state.js";

export { entries } from "./entries.js";
export { fold } from "./fold.js";
export { notices } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export interface CloseQuestionStep {
  action: "close-question";
  question: string;
  delivery: Outbound;
}

const NAME_CHARS = 64;
const CHOICES_CHARS = 200;

function wordOutcome(
  { notice, by, choices = "" }: Outcome,
  { policy: { notices } }: Situation,
): string {
  const name = by?.name ? codeSpan(clip(by.name, NAME_CHARS)) : notices.somebody;
  return fill(notices[notice], { name, choices: clip(choices, CHOICES_CHARS) });
}

/**
 * The new content of the part that has the buttons. Where the outcome does not fit after the part's
 * own text, the end of that text gives way. An erased question leaves only the outcome.
 */
function closedPart(
  text: string,
  part: number,
  outcome: string,
  { render }: Situation,
): Part | undefined {
  if (text === "") return render(outcome)?.at(-1);
  const before = render(text) ?? [];
  const after = render(`${text}\n\n${outcome}`) ?? [];
  const isSplitAlike = after.slice(0, -1).every((it, at) => it.text === before[at]?.text);
  if (after.length === part + 1 && isSplitAlike) return after[part];
  const own = before[part]?.text ?? "";
  const shortened = codeBlock(clip(own, Math.floor(own.length / 2)), "");
  return render(`${shortened}\n\n${outcome}`)?.at(-1);
}

export function next(state: State, situation: Situation): Step<NewEntry> | CloseQuestionStep {
  const { now: at, busy } = situation;
  const [post] = state.questionPosts
    .filter(({ outcome, isPosted }) => outcome && isPosted)
    .sort((a, b) => a.notBefore - b.notBefore);
  if (!post?.outcome || !post.sent || busy.has("close-question")) return wait();
  if (!isRetryDue(post.notBefore, at)) return wait(post.notBefore);
  const { question, text, sent } = post;
  const part = closedPart(text, sent.part, wordOutcome(post.outcome, situation), situation);
  if (!part) return record({ type: "question-closed", at, approval: question });
  const delivery = { part, key: `${question}#closed`, replace: sent.id };
  return { action: "close-question", question, delivery };
}

export function afterClosing(
  { questionPosts }: State,
  question: string,
  sent: SendOutcome,
  at: number,
): NewEntry {
  const failures = questionPosts.find((it) => it.question === question)?.failures ?? 0;
  return {
    type: "question-closed",
    at,
    approval: question,
    retryAt: retryTime(sent, failures, at),
  };
}

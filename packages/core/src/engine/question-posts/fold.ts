import { type EntryOf, nameless } from "../kernel/entry.js";
import type { Folds } from "../kernel/feature.js";
import { labelsOf, type Question, questionOf, REPEAT_LABELS } from "../questions/state.js";
import type { NewEntry, State } from "./needs.js";
import type { Outcome, QuestionPost } from "./state.js";

/** Changes one question's post. `fields` gives nothing to forget the post. */
const change = (
  { questionPosts }: State,
  question: string | undefined,
  fields: (post: QuestionPost) => Partial<QuestionPost> | undefined,
): Partial<State> => ({
  questionPosts: questionPosts.flatMap((post) => {
    if (post.question !== question) return [post];
    const changed = fields(post);
    return changed ? [{ ...post, ...changed }] : [];
  }),
});

/** Only a question's first outcome counts. */
const close = (state: State, question: string, outcome: Outcome): Partial<State> =>
  change(state, question, (post) => ({ outcome: post.outcome ?? outcome }));

const questionIn = ({ questionPosts }: State, reply: number): string | undefined =>
  questionPosts.find((post) => post.reply === reply)?.question;

function outcomeOf(
  question: Question,
  { by, allow, always, choice }: EntryOf<NewEntry, "pressed">,
): Outcome {
  if (question.kind === "plan") return { by, notice: allow ? "approvedBy" : "sentBackBy" };
  // "Denied" would read as if the call had never run.
  if (question.isRepeat)
    return { by, notice: "chosenBy", choices: REPEAT_LABELS[allow ? "allow" : "deny"] };
  if (question.kind === "approval")
    return { by, notice: always ? "alwaysAllowedBy" : allow ? "allowedBy" : "deniedBy" };
  // Typed words are not repeated in the post, because deleting their message must take them away.
  const choices = labelsOf(question, choice === undefined ? question.picked : [choice]);
  return choices ? { by, notice: "chosenBy", choices } : { by, notice: "answeredBy" };
}

const open = ({ questionPosts }: State, question: string, at: number): Partial<State> => ({
  questionPosts: [...questionPosts, { question, at, text: "", failures: 0, notBefore: 0 }],
});

export const fold: Folds<State, NewEntry> = {
  "approval-asked": (state, { approval, keepsPost, at }) =>
    keepsPost ? {} : open(state, approval, at),
  "undo-offered": (state, { offer, at }) => open(state, offer, at),
  "undo-answered": (state, { offer, by, choice }) =>
    close(
      state,
      offer,
      choice ? { by, notice: "chosenBy", choices: choice } : { notice: "closedUnanswered" },
    ),
  reply(state, reply) {
    // An erased reply has lost the buttons that name its question, but it follows that question.
    // If the question came with a file, the second of the two replies is the one that asks.
    const isErased = reply.source === "approval" && reply.text === "";
    const unposted = state.questionPosts.findLast(
      (post) => post.reply === undefined || post.reply === reply.seq - 1,
    );
    const question = isErased ? unposted?.question : questionOf(reply);
    return change(state, question, () => ({ reply: reply.seq, text: reply.text }));
  },
  "part-ended": (state, { reply, part, id }) =>
    id === undefined ? {} : change(state, questionIn(state, reply), () => ({ sent: { part, id } })),
  // A post of which no part is known to have arrived cannot be edited.
  "reply-ended": (state, { reply }, before) =>
    change(state, questionIn(before, reply), ({ sent }) => sent && { isPosted: true }),
  pressed(state, press) {
    const question = state.questions.find(({ id }) => id === press.approval);
    return question ? close(state, question.id, outcomeOf(question, press)) : {};
  },
  "approval-settled": (state, { approval, reason }) =>
    close(state, approval, { notice: reason === "timeout" ? "timedOut" : "closedUnanswered" }),
  "turn-ended": ({ questionPosts }) => ({
    questionPosts: questionPosts
      .filter(({ reply }) => reply !== undefined)
      .map((post) => ({
        ...post,
        outcome: post.outcome ?? { notice: "closedUnanswered" },
      })),
  }),
  "question-closed": (state, { approval, retryAt }) =>
    change(state, approval, ({ failures }) =>
      retryAt === undefined ? undefined : { failures: failures + 1, notBefore: retryAt },
    ),
  erased: ({ questionPosts }, { person }) => ({
    questionPosts: questionPosts.map((post) => {
      const { outcome } = post;
      if (!outcome?.by || outcome.by.id !== person) return post;
      return { ...post, outcome: { ...outcome, by: nameless(outcome.by) } };
    }),
  }),
};

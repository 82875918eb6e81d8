import { clip } from "../../text/quote.js";
import type { Folds } from "../kernel/feature.js";
import type { Outgoing } from "../outbox/state.js";
import type { NewEntry, State } from "./needs.js";
import { labelsOf, type Question } from "./state.js";

const MOST_TYPED = 10;

const NOTED_CHARS = 2000;

const change = (
  { questions }: State,
  id: string | undefined,
  fields: (question: Question) => Partial<Question>,
): Partial<State> => ({
  questions: questions.map((it) =>
    id === undefined || it.id === id ? { ...it, ...fields(it) } : it,
  ),
});

const keep = ({ questions }: State, isKept: (question: Question) => unknown): Partial<State> => ({
  questions: questions.filter(isKept),
});

/** `said` gives nothing for a question that the words are not meant for. */
const hear = (
  state: State,
  said: (question: Question) => Question["typed"][number] | undefined,
): Partial<State> =>
  change(state, undefined, (it) => {
    const words = said(it);
    return words ? { typed: [...it.typed, words].slice(-MOST_TYPED) } : {};
  });

/** A button's value ends in its question's id. */
const questionOf = (reply: Outgoing | undefined): string | undefined =>
  reply?.buttons?.[0]?.value.split(":").at(-1);

const isUnseen = ({ id, posts }: Question, { outbox }: State): boolean =>
  posts.length === 0 && outbox.replies.some((it) => questionOf(it) === id && !it.attempts.inFlight);

export const fold: Folds<State, NewEntry> = {
  "approval-asked"({ questions }, { approval: id, expiresAt, form }) {
    return {
      questions: [
        ...questions,
        { ...form, id, expiresAt, text: "", posts: [], picked: [], typed: [] },
      ],
    };
  },
  reply: (state, { buttons, text }) =>
    buttons
      ? change(state, state.questions.at(-1)?.id, () => ({ text: clip(text, NOTED_CHARS) }))
      : {},
  "part-ended"(state, { reply, id }) {
    const question = questionOf(state.outbox.replies.find(({ seq }) => seq === reply));
    if (question === undefined || id === undefined) return {};
    return change(state, question, ({ posts }) => ({ posts: [...posts, id] }));
  },
  message(state, { seq, wants, message: { sender, text, quote, attachments, forward } }) {
    if (state.questions.length === 0 || wants !== "answer" || attachments?.length || forward)
      return {};
    const repliedTo = state.questions.find(({ posts }) => posts.includes(quote?.id ?? ""));
    return hear(state, (it) => {
      const isMeant = !it.isDone && (repliedTo ? repliedTo === it : !isUnseen(it, state));
      return isMeant ? { seq, sender, text, isReply: repliedTo === it } : undefined;
    });
  },
  command: (state, { seq, sender, command: { name, argument: text } }) =>
    name === "deny" ? hear(state, () => ({ seq, sender, text, isReply: false })) : {},
  picked: (state, { approval, choice, on }) =>
    change(state, approval, ({ picked }) => ({
      picked: [...picked.filter((it) => it !== choice), ...(on ? [choice] : [])],
    })),
  pressed: (state, { approval, allow, always, choice, typed }) =>
    change(state, approval, (it) => {
      const words = it.typed.find(({ seq }) => seq === typed)?.text;
      const chosen = labelsOf(it, choice === undefined ? it.picked : [choice]);
      const text = [chosen, words].filter(Boolean).join(", ") || undefined;
      return { answer: it.answer ?? { allow, always, text } };
    }),
  "run-started": (state) => change(state, undefined, () => ({ isOrphan: true })),
  "approval-resumed": (state, { approval, expiresAt }) =>
    change(state, approval, () => ({ expiresAt, isOrphan: false, isDone: false })),
  "approval-settled"(state, { approval, reason }) {
    const kind = state.questions.find(({ id }) => id === approval)?.kind;
    // An approval is good for one call only.
    return reason === "pressed" && kind !== "approval"
      ? change(state, approval, () => ({ isDone: true }))
      : keep(state, ({ id }) => id !== approval);
  },
  // An orphan stays until the chat has been told that it is over.
  "turn-ended": (state, { reason }) =>
    keep(state, ({ isOrphan, isDone }) => isOrphan && !isDone && reason !== "stopped"),
  erased: (state, { person }) =>
    change(state, undefined, ({ typed }) => ({
      typed: typed.filter(({ sender }) => sender.id !== person),
    })),
};

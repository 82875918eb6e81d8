import type { Attachment } from "../../chat/message.js";
import { clip } from "../../text/quote.js";
import type { Folds } from "../kernel/feature.js";
import type { NewEntry, State } from "./needs.js";
import { labelsOf, type Question, questionOf } from "./state.js";

/** How many of the latest messages a question keeps as possible answers. */
const MOST_TYPED = 10;

/** How much of a question's text a rerun is told. */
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

/** Offers somebody's words to each question. `said` gives nothing where they are not meant for it. */
const hear = (
  state: State,
  said: (question: Question) => Question["typed"][number] | undefined,
): Partial<State> =>
  change(state, undefined, (it) => {
    const words = said(it);
    return words ? { typed: [...it.typed, words].slice(-MOST_TYPED) } : {};
  });

const forgetTyped = (state: State, seqs: readonly number[]): Partial<State> =>
  change(state, undefined, ({ typed }) => ({
    typed: typed.filter(({ seq }) => !seqs.includes(seq)),
  }));

const isVoiceNote = ({ kind, ref }: Attachment): boolean => kind === "voice" && ref !== undefined;

const isUnseen = ({ id, posts }: Question, { outbox }: State): boolean =>
  posts.length === 0 && outbox.replies.some((it) => questionOf(it) === id && !it.attempts.inFlight);

export const fold: Folds<State, NewEntry> = {
  "approval-asked"({ questions }, { approval: id, seq, expiresAt, form }) {
    return {
      questions: [
        ...questions,
        { ...form, id, seq, expiresAt, text: "", posts: [], picked: [], typed: [] },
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
    const voice = attachments?.length === 1 ? attachments.find(isVoiceNote) : undefined;
    // A forward's words are not its sender's, and a file or a picture is a request of its own.
    const isWords = !forward && (voice !== undefined || !attachments?.length);
    if (state.questions.length === 0 || wants !== "answer" || !isWords) return {};
    const repliedTo = state.questions.find(({ posts }) => posts.includes(quote?.id ?? ""));
    return hear(state, (it) => {
      const isMeant = !it.isDone && (repliedTo ? repliedTo === it : !isUnseen(it, state));
      return isMeant ? { seq, sender, text, voice } : undefined;
    });
  },
  transcribed: (state, { message, text }) =>
    change(state, undefined, ({ typed }) => ({
      typed: typed.map((it) =>
        it.seq === message && it.voice
          ? { ...it, text: `${it.text}\n${text}`.trim(), voice: undefined }
          : it,
      ),
    })),
  "voice-unheard": (state, { message }) => forgetTyped(state, [message]),
  deleted: (state, { seqs }) => forgetTyped(state, seqs),
  command: (state, { seq, sender, command: { name, argument: text } }) =>
    name === "deny" ? hear(state, () => ({ seq, sender, text })) : {},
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
  // A question from before a restart stays until the chat has been told that it is over. The
  // notices of `/stop` and of a restore tell it that already.
  "turn-ended": (state, { reason }) =>
    reason === "stopped" || reason === "restored"
      ? { questions: [] }
      : keep(state, ({ isOrphan, isDone }) => isOrphan && !isDone),
  erased: (state, { person }) =>
    change(state, undefined, ({ typed }) => ({
      typed: typed.filter(({ sender }) => sender.id !== person),
    })),
};

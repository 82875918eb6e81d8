import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { clip } from "../../text/quote.js";
import { entry, type Folds, type Formats } from "../feature.js";
import type { State } from "../machine.js";
import type { Outgoing } from "../outbox/state.js";

const formSchema = z.object({
  kind: z.enum(["approval", "choice", "plan"]),
  /** A digest of all that was shown, by which a rerun finds the question again. */
  digest: z.string(),
  /** What Always allow would add. */
  rules: z.array(z.string()).optional(),
  choices: z.array(z.string()).optional(),
  multiple: z.boolean().optional(),
});
export type Form = z.infer<typeof formSchema>;

const approval = z.string();

export const entries = [
  entry("approval-asked", {
    approval,
    tool: z.string(),
    expiresAt: z.number(),
    form: formSchema.optional(),
  }),
  /** A rerun has asked the same again, so the post and any answer to it still count. */
  entry("approval-resumed", { approval, expiresAt: z.number() }),
  /** One of several choices was ticked or cleared. */
  entry("picked", { approval, choice: z.number(), on: z.boolean() }),
  entry("pressed", {
    approval,
    allow: z.boolean(),
    by: senderSchema,
    always: z.boolean().optional(),
    choice: z.number().optional(),
    /** The message or command whose words are the answer. */
    typed: z.number().optional(),
  }),
  entry("approval-settled", { approval, allowed: z.boolean(), reason: z.string() }),
];

export const formats: Formats = {
  "approval-asked": ({ form }) => (form ? 2 : 1),
  "approval-resumed": 2,
  picked: 2,
  pressed: ({ always, choice, typed, by }) =>
    (always ?? choice ?? typed ?? by.roles) === undefined ? 1 : 2,
};

const answerSchema = z.object({
  allow: z.boolean(),
  always: z.boolean().optional(),
  text: z.string().optional(),
});
export type Answer = z.infer<typeof answerSchema>;

const questionSchema = formSchema.extend({
  id: z.string(),
  expiresAt: z.number(),
  /** How its post begins, and the ids of its parts. */
  text: z.string(),
  posts: z.array(z.string()),
  picked: z.array(z.number()),
  /** What was said to the bot since. `isReply`: to this question's post. */
  typed: z.array(
    z.object({ seq: z.number(), sender: senderSchema, text: z.string(), isReply: z.boolean() }),
  ),
  answer: answerSchema.optional(),
  /** The run that asked is gone, and no later one has asked the same yet. */
  isOrphan: z.boolean().optional(),
  /** A choice or a plan whose run has had the answer. A rerun in a new session needs that again. */
  isDone: z.boolean().optional(),
});
export type Question = z.infer<typeof questionSchema>;

/** The open questions, and those of this turn that are done. */
export const stateSchema = z.array(questionSchema);
export const initial = (): Question[] => [];

export const isAwaited = ({ isOrphan, isDone }: Question): boolean => !isOrphan && !isDone;

/** Whether a run waits for a person. */
export const isAsking = ({ questions }: State): boolean => questions.some(isAwaited);

export const labelsOf = ({ choices = [] }: Question, picked: readonly number[]): string =>
  choices.filter((_, at) => picked.includes(at)).join(", ");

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

export const fold: Folds = {
  "approval-asked"(
    { questions },
    { approval: id, expiresAt, form = { kind: "approval", digest: "" } },
  ) {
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

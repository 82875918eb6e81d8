import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { formSchema } from "./entries.js";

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
export const isAsking = ({ questions }: { questions: Question[] }): boolean =>
  questions.some(isAwaited);

export const labelsOf = ({ choices = [] }: Question, picked: readonly number[]): string =>
  choices.filter((_, at) => picked.includes(at)).join(", ");

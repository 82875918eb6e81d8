import * as z from "zod";
import { attachmentSchema, senderSchema } from "../../chat/message.js";
import type { Button } from "../../ports/channel.js";
import { formSchema } from "./entries.js";

const answerSchema = z.object({
  allow: z.boolean(),
  always: z.boolean().optional(),
  text: z.string().optional(),
});
export type Answer = z.infer<typeof answerSchema>;

const questionSchema = formSchema.extend({
  id: z.string(),
  seq: z.number(),
  expiresAt: z.number(),
  /** The beginning of the question's post, and the platform's ids of the post's parts. */
  text: z.string(),
  posts: z.array(z.string()),
  picked: z.array(z.number()),
  /** What people have said to the bot since the question was asked. */
  typed: z.array(
    z.object({
      seq: z.number(),
      sender: senderSchema,
      text: z.string(),
      /** A voice note that is still to be transcribed. */
      voice: attachmentSchema.optional(),
    }),
  ),
  answer: answerSchema.optional(),
  /** The run that asked is gone, and no later one has asked the same yet. */
  isOrphan: z.boolean().optional(),
  /** The run has had the answer to this choice or plan. It is kept, to be told again to a rerun. */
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

/** The buttons of a question about a repeated call. */
export const REPEAT_LABELS = { allow: "Run again", deny: "Skip" } as const;

export const labelsOf = ({ choices = [] }: Question, picked: readonly number[]): string =>
  choices.filter((_, at) => picked.includes(at)).join(", ");

/** The id of the question that a reply asks. Each button's value ends in that id. */
export const questionOf = (
  reply: { buttons?: Button[] | undefined } | undefined,
): string | undefined => reply?.buttons?.[0]?.value.split(":").at(-1);

import * as z from "zod";
import { senderSchema } from "../../chat/message.js";

const outcomeSchema = z.object({
  notice: z.enum([
    "allowedBy",
    "alwaysAllowedBy",
    "deniedBy",
    "approvedBy",
    "sentBackBy",
    "chosenBy",
    "answeredBy",
    "timedOut",
    "closedUnanswered",
  ]),
  by: senderSchema.optional(),
  choices: z.string().optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

const postSchema = z.object({
  question: z.string(),
  at: z.number(),
  /** The `seq` of the reply that asks. */
  reply: z.number().optional(),
  /** The post's Markdown, which is empty once it has been erased. */
  text: z.string(),
  /** The latest part that the chat has. The buttons are on the last part. */
  sent: z.object({ part: z.number(), id: z.string() }).optional(),
  /** The outbox has finished with the post. */
  isPosted: z.boolean().optional(),
  /** It is absent while the question is open. */
  outcome: outcomeSchema.optional(),
  /** The failed attempts at editing the post, and when the next one is due. */
  failures: z.number(),
  notBefore: z.number(),
});
export type QuestionPost = z.infer<typeof postSchema>;

/** The posts that do not show their question's outcome yet. */
export const stateSchema = z.array(postSchema);
export const initial = (): QuestionPost[] => [];

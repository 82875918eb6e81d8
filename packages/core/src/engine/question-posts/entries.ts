import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";

export const entries = [
  /** An attempt at editing the post of a question that is over. With `retryAt`, the attempt failed. */
  entry("question-closed", { approval: z.string(), retryAt: z.number().optional() }, NO_WORDS),
];
export type QuestionPostEntry = EntriesOf<typeof entries>;

import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { markSchema } from "../kernel/mark.js";

export const entries = [
  entry(
    "erased",
    {
      person: z.string().optional(),
      /** Theirs, for what has no id. They are the last thing that the job erases. */
      names: z.array(z.string()).optional(),
      /** This is their direct chat. */
      direct: z.boolean().optional(),
      before: z.number().optional(),
      /** The CLI sessions have some of it, and so are not resumed. */
      endsSessions: z.boolean(),
    },
    NO_WORDS,
  ),
  /** `retryAt`: the attempt failed. */
  entry("erasure-ended", { job: z.number(), retryAt: z.number().optional() }, NO_WORDS),
  /** It stands for the entries before it, of which retention has left only what is still in force. */
  entry(
    "trimmed",
    {
      messages: z.number(),
      said: z.number(),
      direct: z.boolean().optional(),
      account: z.string().optional(),
      withheldUpTo: markSchema.optional(),
    },
    NO_WORDS,
  ),
];
export type ErasureEntry = EntriesOf<typeof entries>;

export const log: Logs<ErasureEntry> = {
  "erasure-ended": ({ job, retryAt }) =>
    !retryAt && line("debug", `erasure ${job} is done`, { job }),
};

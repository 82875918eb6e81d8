import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { markSchema } from "../kernel/mark.js";

/** Names one entry of one conversation. */
const placeSchema = z.object({ conversation: z.string(), seq: z.number() });
export type EntryPlace = z.infer<typeof placeSchema>;

export const entries = [
  /** A job that erases one person, all that is older than `before`, or only the agent's sessions. */
  entry(
    "erased",
    {
      person: z.string().optional(),
      /** The `seq` of the `erasure-requested` entry that this job serves. */
      request: z.number().optional(),
      /** The entries that name no author by id, and that the operator has said are that person's. */
      confirmed: z.array(z.number()).optional(),
      /** The conversation is that person's direct chat. */
      direct: z.boolean().optional(),
      /** The words were erased in a chat that `people` joins to this one. */
      joined: z.boolean().optional(),
      before: z.number().optional(),
      /** The present session has some of the words, and so is not resumed. */
      endsSessions: z.boolean(),
      /** A session that was last used before this time cannot have the words. */
      from: z.number().optional(),
      /** The ids of the messages whose saved files go. Without it, files go by their age. */
      files: z.array(z.string()).optional(),
    },
    NO_WORDS,
  ),
  entry(
    "erasure-ended",
    {
      job: z.number(),
      /** The attempt failed, and is repeated at this time. */
      retryAt: z.number().optional(),
      /** The job has also erased the sessions that had its message, so they need no job of their own. */
      endedSessions: z.boolean().optional(),
    },
    NO_WORDS,
  ),
  /** Stands for the entries before it, of which retention has left only what is still in force. */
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

  // The next three belong to the shared journal of erasures, and are the steps of one request.
  entry(
    "erasure-requested",
    { id: z.string(), platform: z.string(), person: z.string(), confirmed: z.array(placeSchema) },
    NO_WORDS,
  ),
  /** These entries bear one of the person's names and no id, so the operator must decide on each. */
  entry("erasure-matched", { request: z.number(), matches: z.array(placeSchema) }, NO_WORDS),
  /** Every conversation that has the person's words now has a job, except the unreadable ones. */
  entry("erasure-assigned", { request: z.number(), unreadable: z.array(z.string()) }, NO_WORDS),
];
export type ErasureEntry = EntriesOf<typeof entries>;

export const log: Logs<ErasureEntry> = {
  "erasure-ended": ({ job, retryAt }) =>
    !retryAt && line("debug", `erasure ${job} is done`, { job }),
};

import * as z from "zod";
import { usageSchema } from "../../ports/run-outcome.js";
import { type Mark, markSchema } from "../kernel/mark.js";

export const bindingSchema = z.object({
  machine: z.string(),
  sessionId: z.string(),
  authProfileId: z.string(),
  /** The group intro that it has had. */
  activation: z.string().optional(),
  /** The version of the facts that it has had. */
  facts: z.string().optional(),
  /** What this CLI session has really been given. */
  seen: markSchema,
  /** Its latest runs, each with what it had seen before and after it answered. */
  runs: z.array(
    z.object({ from: z.number(), until: z.number(), asked: markSchema, answered: markSchema }),
  ),
});

export type Binding = z.infer<typeof bindingSchema>;

/** The silence before the message at `seq`. */
export const pauseSchema = z.object({
  seq: z.number(),
  messagesBefore: z.number(),
  from: z.number(),
  to: z.number(),
});

export type Pause = z.infer<typeof pauseSchema>;

export const stateSchema = z.object({
  from: markSchema,
  startedAt: z.number().optional(),
  activeAt: z.number().optional(),
  /** The longest silences before messages that have had no turn. One of them may end the session. */
  pauses: z.array(pauseSchema),
  turns: z.number(),
  /** The files of messages up to this `seq` have reached a CLI session, or were refused by it. */
  filesUpTo: z.number(),
  /** `beforeSend` withheld a reply of the last turn. */
  replyWithheld: z.boolean().optional(),
  usage: usageSchema,
  /** One for each machine that has run a turn of it. */
  bindings: z.array(bindingSchema),
  /** Stretches of messages that the model could not take, and so is not given again. */
  excluded: z.array(z.object({ after: z.number(), upTo: z.number() })),
  /** After such a turn: the `seq` from which to exclude everything, if the next turn fails too. */
  excludeNextAfter: z.number().optional(),
  /** The account of the last run. It outlasts the session, as does the next field. */
  account: z.string().optional(),
  /** Nothing before this mark reaches the model. */
  withheldUpTo: markSchema.optional(),
});
export type Session = z.infer<typeof stateSchema>;

export const newSession = (from: Mark): Session => ({
  from,
  pauses: [],
  turns: 0,
  filesUpTo: from.heard,
  usage: {},
  bindings: [],
  excluded: [],
});

export const initial = (seq: number): Session => newSession({ heard: seq, said: seq, count: 0 });

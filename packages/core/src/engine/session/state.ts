import * as z from "zod";
import { usageSchema } from "../../ports/run-outcome.js";
import { type Mark, markSchema } from "../kernel/mark.js";
import { holdingsSchema, stretchSchema } from "./holdings.js";

export const bindingSchema = z.object({
  machine: z.string(),
  /** The runner whose session it is. A binding from format 2 has none, and suits any runner. */
  runner: z.string().optional(),
  sessionId: z.string(),
  authProfileId: z.string(),
  /** The group intro that the session has had. */
  activation: z.string().optional(),
  /** The version of the facts that the session has had. */
  facts: z.string().optional(),
  /** What this CLI session has really been given. */
  seen: markSchema,
  holdings: holdingsSchema.optional(),
  /** The session has been compacted, and has not been told the last messages since. */
  isSummarised: z.boolean().optional(),
  /** The session's latest runs, each with what the session had seen before and after it answered. */
  runs: z.array(
    z.object({
      from: z.number(),
      until: z.number(),
      asked: markSchema,
      answered: markSchema,
      /** The run told a compacted session its last messages. */
      retold: z.boolean().optional(),
      /** The messages past those marks that the run was given, because they steered its turn. */
      steered: z.array(z.number()).optional(),
      /** The agent's file of the session has turned out to lack this run, or its answer. */
      isLost: z.boolean().optional(),
    }),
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

/** Where a session first began, and the stretches since then that belong to other sessions. */
const originShape = {
  from: markSchema,
  skipped: z.array(z.object({ from: markSchema, upTo: markSchema })),
};

/** What it takes to go back to a session that has ended. */
export const keptSchema = z.object({
  ...originShape,
  bindings: z.array(bindingSchema),
  excluded: z.array(stretchSchema),
  usage: usageSchema.optional(),
  profile: z.string().optional(),
});
export type Kept = z.infer<typeof keptSchema>;

export const stateSchema = z.object({
  /** Where the present stretch begins. The hooks have had all that came before. */
  from: markSchema,
  /** Set after `/resume`: the session has earlier stretches, of which the first began at `startedAt`. */
  resumed: z.object({ ...originShape, startedAt: z.number() }).optional(),
  startedAt: z.number().optional(),
  activeAt: z.number().optional(),
  /** The longest silences before messages that have had no turn. A long silence ends the session. */
  pauses: z.array(pauseSchema),
  turns: z.number(),
  /** The files of messages up to this `seq` have reached a CLI session, or were refused by it. */
  filesUpTo: z.number(),
  /** `beforeSend` withheld a reply of the last turn. */
  replyWithheld: z.boolean().optional(),
  usage: usageSchema,
  /** The agent's session on each machine that has run a turn of this session. */
  bindings: z.array(bindingSchema),
  /** Stretches of messages that the model could not take, and so is not given again. */
  excluded: z.array(stretchSchema),
  /** If the next turn also fails on its input, every message after this `seq` is excluded. */
  excludeNextAfter: z.number().optional(),
  /** The `seq` at which the last turn ended. No reply after it has reached the model. */
  answeredUpTo: z.number(),
  /**
   * The agent's sessions that were in use since `from` have a deleted message, and are to be erased
   * with the saved files of the messages in `files`. This field and the next two outlast the session.
   */
  toErase: z.object({ from: z.number(), files: z.array(z.string()) }).optional(),
  /** The account of the last run. */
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
  answeredUpTo: from.said,
  usage: {},
  bindings: [],
  excluded: [],
});

export const initial = (seq: number): Session => newSession({ heard: seq, said: seq, count: 0 });

export const originOf = ({ from, resumed }: Session): Pick<Kept, "from" | "skipped"> => ({
  from: resumed?.from ?? from,
  skipped: resumed?.skipped ?? [],
});

export function keptOf(session: Session, profile?: string): Kept {
  const { bindings, excluded, usage } = session;
  return { ...originOf(session), bindings, excluded, usage, profile };
}

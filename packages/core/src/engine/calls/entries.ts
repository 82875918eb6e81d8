import * as z from "zod";
import { callOutcomeSchema } from "../../ports/run-outcome.js";
import { type EntriesOf, type ErasureTarget, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

/** What both entries of a call have. */
export const callSchema = z.object({
  /** Pairs a start with its end. A later run may use the same id again. */
  id: z.string(),
  tool: z.string(),
  /** Who asked: the ids of the turn's people, and the `seq` of each message that asked or steered. */
  senders: z.array(z.string()),
  requests: z.array(z.number()),
});

/** A call's texts count as the words of everybody who asked, and of every message that asked. */
export const isAskedBy = (
  { senders, requests }: Pick<z.infer<typeof callSchema>, "senders" | "requests">,
  { person, direct, messages }: ErasureTarget,
): boolean =>
  direct === true ||
  senders.some((id) => id === person) ||
  requests.some((seq) => messages?.has(seq));

export const entries = [
  /** Written before the call runs, and before anybody is asked whether it may. */
  entry(
    "call-started",
    {
      ...callSchema.shape,
      /** JSON, cut off at `limits.callChars`. It is empty once it has been erased. */
      input: z.string(),
      /** Two calls with the same digest are exact repeats. */
      digest: z.string(),
      subagent: z.boolean().optional(),
      /** The command that the call runs, or the file that it edits, where the runner has said so. */
      command: z.string().optional(),
      path: z.string().optional(),
    },
    (call, target) =>
      isAskedBy(call, target) ? { ...call, input: "", command: undefined, path: undefined } : call,
  ),
  /** The call waits for this approval, whose `pressed` entry names the person who decided. */
  entry("call-held", { id: z.string(), approval: z.string() }, NO_WORDS),
  /** Every call gets one. After a crash, the next worker writes it. */
  entry(
    "call-ended",
    {
      ...callSchema.shape,
      outcome: callOutcomeSchema,
      /** What the model was given, cut off at `limits.callChars`. */
      result: z.string(),
      /** How long the call ran, without the wait for an approval. */
      durationMs: z.number().optional(),
      /** The result of a user's tool ended the run. */
      endsRun: z.boolean().optional(),
    },
    (call, target) => (isAskedBy(call, target) ? { ...call, result: "" } : call),
  ),
];
export type CallEntry = EntriesOf<typeof entries>;

export const log: Logs<CallEntry> = {
  "call-started": ({ id, tool, subagent }) =>
    line("debug", `call of ${tool} started`, { id, tool, subagent }),
  "call-ended": ({ id, tool, outcome, durationMs }) =>
    line(outcome === "unknown" ? "warn" : "debug", `call of ${tool} ended: ${outcome}`, {
      id,
      tool,
      outcome,
      durationMs,
    }),
};

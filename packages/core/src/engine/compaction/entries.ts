import * as z from "zod";
import { failureSchema, usageSchema } from "../../ports/run-outcome.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const startShape = {
  machine: z.string(),
  sessionId: z.string(),
  /** The compaction has been put off for so long that a turn must wait for it. */
  overdue: z.boolean(),
};

export const entries = [
  entry("compaction-started", startShape, NO_WORDS),
  entry(
    "compaction-ended",
    {
      /** `lost`: a crash of the bot cut the compaction short. */
      outcome: z.enum(["completed", "stopped", "failed", "lost"]),
      failure: failureSchema.optional(),
      usage: usageSchema.optional(),
    },
    NO_WORDS,
  ),
];
export type CompactionEntry = EntriesOf<typeof entries>;

export const log: Logs<CompactionEntry> = {
  "compaction-started": ({ sessionId }) => line("debug", "compaction started", { sessionId }),
  "compaction-ended": ({ outcome, failure, usage }) =>
    failure
      ? line("warn", `compaction failed (${failure}), and is tried again later`, { failure })
      : line("info", `compaction ${outcome}`, { outcome, costUsd: usage?.costUsd }),
};

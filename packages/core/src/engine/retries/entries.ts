import * as z from "zod";
import { failureSchema } from "../../ports/run-outcome.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

/** The failures that a turn waits out. `overloaded` includes a lost connection. */
export const passingFailureSchema = failureSchema.extract([
  "overloaded",
  "rate-limit",
  "unavailable",
]);

export const deferralShape = {
  failure: passingFailureSchema,
  /** When the usage limit resets, if the runner knows. */
  resetsAt: z.number().optional(),
  retryAt: z.number(),
  /** The agent's session has kept all of the failed run. */
  isKept: z.boolean(),
};

export const entries = [
  /** Appended with the end of the failed run. The turn stays open, and starts no run until it resumes. */
  entry("turn-deferred", deferralShape, NO_WORDS),
  entry("turn-resumed", { reason: z.enum(["due", "asked", "model-set"]) }, NO_WORDS),
  /** Appended with the notice that tells of the wait. `people` has the ids of those who are told. */
  entry("wait-announced", { people: z.array(z.string()), hasTime: z.boolean() }, NO_WORDS),
];
export type RetryEntry = EntriesOf<typeof entries>;

export const log: Logs<RetryEntry> = {
  "turn-deferred": ({ failure, retryAt }) =>
    line("info", `turn waits until ${new Date(retryAt).toISOString()}`, { failure, retryAt }),
  "turn-resumed": ({ reason }) => line("debug", `turn resumed: ${reason}`, { reason }),
};

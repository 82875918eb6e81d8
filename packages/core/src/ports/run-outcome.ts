import * as z from "zod";

export const failureSchema = z.enum([
  /** The agent refused to resume, because it cannot find or read the session. */
  "session-missing",
  /** The API refused the request's content. */
  "bad-request",
  /** The request is too large, even after compaction. */
  "too-long",
  /** The model declined. The agent then drops the input from the session. */
  "refusal",
  "auth",
  "billing",
  "rate-limit",
  "overloaded",
  /** The agent's program is missing, or does not start. */
  "unavailable",
  "unknown-model",
  "stalled",
  "crashed",
  /** One of the request's tools was not offered to the model. */
  "tool-missing",
  "other",
]);
export type Failure = z.infer<typeof failureSchema>;

/** Whether something in the request may be to blame, such as a file. */
export const refusesContent = (failure: Failure): boolean =>
  failure === "bad-request" || failure === "too-long" || failure === "refusal";

/**
 * A `denied` call has not run, because it was refused or did not get permission. A `failed` call
 * has run, and may have had some of its effect.
 */
export const callOutcomeSchema = z.enum(["done", "failed", "denied", "unknown"]);
export type CallOutcome = z.infer<typeof callOutcomeSchema>;

/**
 * An invalid figure is dropped, so that a fault in the usage report cannot cost anyone an answer.
 */
export const figureSchema = z.number().nonnegative().optional().catch(undefined);

export const usageSchema = z.object({
  model: z.string().optional().catch(undefined),
  /** The size of the session after this run. */
  contextTokens: figureSchema,
  contextWindow: figureSchema,
  /** The cost of this run alone. */
  costUsd: figureSchema,
  /** The tokens of all of this run's model calls. The input includes cached tokens. */
  inputTokens: figureSchema,
  outputTokens: figureSchema,
  /** The input tokens that were read from the prompt cache, and about how much less they cost for that. */
  cachedTokens: figureSchema,
  savedUsd: figureSchema,
});
export type Usage = z.infer<typeof usageSchema>;

const SUMMED = ["costUsd", "inputTokens", "outputTokens", "cachedTokens", "savedUsd"] as const;

/** The figures of a usage that add up over runs. */
export type Totals = Record<(typeof SUMMED)[number], number>;

export const totals = (figure: (name: keyof Totals) => number): Totals =>
  Object.fromEntries(SUMMED.map((name) => [name, figure(name)])) as Totals;

/** Adds `more`, multiplied by `factor`, to `sum`. A figure that is absent counts as 0. */
export const addTotals = (sum: Usage, more: Usage, factor = 1): Totals =>
  totals((name) => (sum[name] ?? 0) + factor * (more[name] ?? 0));

import * as z from "zod";

export const failureSchema = z.enum([
  /** The CLI itself refused to resume: it cannot find or read the session. */
  "session-missing",
  /** The API refused the request's content. */
  "bad-request",
  /** The request is too large, even after compaction. */
  "too-long",
  /** The model declined. The CLI then drops the input from the session. */
  "refusal",
  "auth",
  "billing",
  "rate-limit",
  "overloaded",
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

/** A figure that makes no sense is dropped: it must not cost anyone an answer. */
export const figureSchema = z.number().nonnegative().optional().catch(undefined);

export const usageSchema = z.object({
  model: z.string().optional().catch(undefined),
  /** The size of the session after this run. */
  contextTokens: figureSchema,
  contextWindow: figureSchema,
  /** Of this run alone. */
  costUsd: figureSchema,
});

/** A conversation's journal keeps `usageSchema`, and the day's ledger the tokens too. */
export const reportedUsageSchema = usageSchema.extend({
  /** Over all of this run's model calls. Input includes what was cached. */
  inputTokens: figureSchema,
  outputTokens: figureSchema,
});
export type Usage = z.infer<typeof reportedUsageSchema>;

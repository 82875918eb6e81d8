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

export const usageSchema = z.object({
  model: z.string().optional(),
  /** The size of the session after this run. */
  contextTokens: z.number().optional(),
  contextWindow: z.number().optional(),
  /** Of this run alone. */
  costUsd: z.number().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

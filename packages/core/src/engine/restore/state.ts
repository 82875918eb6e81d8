import * as z from "zod";

export const stateSchema = z.object({
  /** The `backupAt` of the latest restore that the chat has been told of. */
  announced: z.number().optional(),
  /** When the latest request was recorded that a restore left without an answer, and its `seq`. */
  unanswered: z.object({ at: z.number(), seq: z.number() }).optional(),
});
export type Restored = z.infer<typeof stateSchema>;

export const initial = (): Restored => ({});

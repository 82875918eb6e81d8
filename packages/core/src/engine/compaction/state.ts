import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { startShape } from "./entries.js";

export const stateSchema = z.object({
  /** The latest run that reported its session's size. Its senders pay for the compaction. */
  lastRun: z
    .object({
      at: z.number(),
      sessionId: z.string(),
      contextTokens: z.number(),
      senders: z.array(senderSchema),
    })
    .optional(),
  running: z.object(startShape).optional(),
  /** Since the last compaction that worked: whether a turn began during one, and how many failed. */
  wasInterrupted: z.boolean(),
  failures: z.number(),
  /** The session has been compacted, and no run has reported its size since. */
  isUnmeasured: z.boolean(),
  /** The session's size after the first run that followed each of the last two compactions. */
  floors: z.tuple([z.number(), z.number()]),
});

export type Compaction = z.infer<typeof stateSchema>;

export const initial = (): Compaction => ({
  wasInterrupted: false,
  failures: 0,
  isUnmeasured: false,
  floors: [0, 0],
});

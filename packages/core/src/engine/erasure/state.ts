import * as z from "zod";

const jobSchema = z.object({
  seq: z.number(),
  notBefore: z.number(),
  /** The `seq` of each unsent reply that may hold the erased words, and so is not sent. */
  withdraws: z.array(z.number()),
});

export type Job = z.infer<typeof jobSchema>;

export const stateSchema = z.array(jobSchema);

export const initial = (): Job[] => [];

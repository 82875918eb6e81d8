import * as z from "zod";

/** The files whose text was journalled last, each with the `seq` of its last passage. */
export const stateSchema = z.array(
  z.object({ message: z.number(), attachment: z.number(), seq: z.number() }),
);
export type Documents = z.infer<typeof stateSchema>;

export const initial = (): Documents => [];

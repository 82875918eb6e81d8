import * as z from "zod";

export const stateSchema = z.object({
  /** The last turn that has had one. */
  turn: z.number().optional(),
  posts: z.array(
    z.object({ id: z.string(), turn: z.number(), failures: z.number(), notBefore: z.number() }),
  ),
});

export type Progress = z.infer<typeof stateSchema>;

export const initial = (): Progress => ({ posts: [] });

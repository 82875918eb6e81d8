import * as z from "zod";

export const stateSchema = z.object({
  /** The latest turn that has had a status post. */
  turn: z.number().optional(),
  /** The posts that are still to be removed: status posts, and previews that no reply replaced. */
  posts: z.array(
    z.object({
      id: z.string(),
      turn: z.number(),
      isPreview: z.boolean().optional(),
      /** The failed attempts at removing the post, and when the next one is due. */
      failures: z.number(),
      notBefore: z.number(),
    }),
  ),
});

export type Progress = z.infer<typeof stateSchema>;

export const initial = (): Progress => ({ posts: [] });

import * as z from "zod";

/**
 * A point in what was said. One number cannot name it, because a message can be journalled during
 * a turn, ahead of an answer that was written without it.
 */
export const markSchema = z.object({
  /** Covers the messages up to this `seq`, */
  heard: z.number(),
  /** and the replies up to this `seq`, */
  said: z.number(),
  /** which together are this many. */
  count: z.number(),
});

export type Mark = z.infer<typeof markSchema>;

export function laterMark(mark: Mark, other: Mark | undefined): Mark {
  return other && other.said > mark.said ? other : mark;
}

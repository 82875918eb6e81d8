import * as z from "zod";

/**
 * A point in what was said. One number cannot name it, because a message can be journalled during
 * a turn, ahead of an answer that was written without it.
 */
export const markSchema = z.object({
  /** The `seq` up to which people's messages are covered. */
  heard: z.number(),
  /** The `seq` up to which the bot's replies are covered. */
  said: z.number(),
  /** How many messages and replies are covered in all. */
  count: z.number(),
});

export type Mark = z.infer<typeof markSchema>;

/** The point before anything was said. */
export const START: Mark = { heard: 0, said: 0, count: 0 };

export function laterMark(mark: Mark, other: Mark | undefined): Mark {
  return other && other.said > mark.said ? other : mark;
}

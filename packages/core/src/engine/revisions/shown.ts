import * as z from "zod";

/** The `seq` of each entry through which a session may have been given some words. */
export const shownSchema = z.object({
  /** Messages, edits, and messages that quote the words. A turn gives these to its session. */
  heard: z.array(z.number()),
  /** The bot's own replies, results of `recall`, and typed answers to a question. */
  said: z.array(z.number()),
});
export type Shown = z.infer<typeof shownSchema>;

type Bound = { heard: number; said: number };

/** Whether any of the entries lies after `from`, up to and including `upTo`. */
export const isShownIn = (shown: Shown, { from, upTo }: { from: Bound; upTo: Bound }): boolean =>
  shown.heard.some((seq) => seq > from.heard && seq <= upTo.heard) ||
  shown.said.some((seq) => seq > from.said && seq <= upTo.said);

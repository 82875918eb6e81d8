// What an agent's session has word for word. An old line is brought only to a session that lacks it.

import * as z from "zod";

/** The entries after `after`, up to and including `upTo`. */
export const stretchSchema = z.object({ after: z.number(), upTo: z.number() });
export type Stretch = z.infer<typeof stretchSchema>;

export const isInAny = (stretches: readonly Stretch[], seq: number): boolean =>
  stretches.some(({ after, upTo }) => seq > after && seq <= upTo);

export const holdingsSchema = z.object({
  /** The `seq` of the run that began the session, or that followed its last compaction. */
  since: z.number(),
  /** The talk that the session was never told, or has only as a summary. */
  omitted: z.array(stretchSchema),
});
export type Holdings = z.infer<typeof holdingsSchema>;

const MOST_OMITTED = 16;

/** What a session holds once it has had the input of `run`. */
export function holdingsAfter(
  before: Holdings | undefined,
  run: { startsAnewAt?: number | undefined; omitted?: Stretch[] | undefined },
): Holdings {
  const { startsAnewAt, omitted = [] } = run;
  if (startsAnewAt !== undefined) return { since: startsAnewAt, omitted };
  // The oldest stretch is the largest as a rule, so the later ones are given up first.
  const all = [...(before?.omitted ?? []), ...omitted];
  return { since: before?.since ?? 0, omitted: all.slice(0, MOST_OMITTED) };
}

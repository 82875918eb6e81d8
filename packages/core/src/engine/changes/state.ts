import * as z from "zod";

const actedSchema = z.object({
  turn: z.number(),
  at: z.number(),
  machine: z.string(),
  profile: z.string(),
  /** The ids of the people who asked for the turn. */
  askers: z.array(z.string()),
  /** The first snapshot could not be taken. */
  failed: z.boolean().optional(),
  /** `open`: the turn has acted since its last snapshot. */
  files: z.enum(["open", "changed", "unchanged"]),
});
export type ActedTurn = z.infer<typeof actedSchema>;

export const stateSchema = z.object({
  /** The latest turns that changed files and are not undone, and the latest that acted. Oldest first. */
  turns: z.array(actedSchema),
  /** The undo that waits to be confirmed. */
  offer: z.object({ id: z.string(), turn: z.number() }).optional(),
  /** The undos that the model has yet to be told of. */
  untold: z.array(z.object({ seq: z.number(), paths: z.array(z.string()) })),
  /** Which machine has the worktree of each profile, and the `seq` of the entry that says so. */
  worktrees: z.array(z.object({ profile: z.string(), machine: z.string(), seq: z.number() })),
  /** The chat has been told that its worktree is out of reach, and that `/new` gives it up. */
  isCutOff: z.boolean().optional(),
});
export type Changes = z.infer<typeof stateSchema>;

export const initial = (): Changes => ({ turns: [], untold: [], worktrees: [] });

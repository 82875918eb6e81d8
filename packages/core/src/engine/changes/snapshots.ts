// When a turn's snapshots are due. The first comes before its first call with an effect, and another
// at the end of each run that has acted.

import type { NewEntry, Situation, State } from "./needs.js";
import type { ActedTurn } from "./state.js";

/** The open turn's id and the chat's profile, if that turn has had no snapshot yet. */
export function firstSnapshotDue(
  { turn, changes }: State,
  { takesSnapshots, policy: { profile } }: Situation,
): { turn: number; profile: string } | undefined {
  if (!takesSnapshots || !turn || profile === undefined) return undefined;
  return changes.turns.some((it) => it.turn === turn.id) ? undefined : { turn: turn.id, profile };
}

export function afterFirstSnapshot(
  { changes }: State,
  due: { turn: number; profile: string },
  taken: { isWorktree: boolean } | "failed",
  { now: at, machine }: Situation,
): NewEntry[] {
  const { profile } = due;
  const failed = taken === "failed" || undefined;
  const began: NewEntry = { type: "changes-began", at, ...due, machine, failed };
  const isKnown = changes.worktrees.some((it) => it.profile === profile && it.machine === machine);
  return taken === "failed" || !taken.isWorktree || isKnown
    ? [began]
    : [began, { type: "worktree-used", at, profile, machine }];
}

/** The oldest turn that has acted since its last snapshot. */
export const openChanges = ({ changes }: State): ActedTurn | undefined =>
  changes.turns.find(({ files }) => files === "open");

/** Why this machine has no snapshots of a turn, as the name of a notice. */
export function whyUnavailable(
  { machine, failed }: ActedTurn,
  situation: Pick<Situation, "machine">,
): "changesElsewhere" | "snapshotsGone" | undefined {
  if (machine !== situation.machine) return "changesElsewhere";
  return failed ? "snapshotsGone" : undefined;
}

// What turns did to a workspace's files, and taking that back. The runner keeps the snapshots on its
// disk. The journal says which turns have them, and on which machine.

import { escapeTags } from "../../prompt/markup.js";
import { type Step, wait } from "../kernel/step.js";
import { nextReview, type ReviewStep } from "./commands.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { openChanges } from "./snapshots.js";
import { refuseElsewhere } from "./worktree.js";

export { commands } from "./commands.js";
export { entries, log } from "./entries.js";
export { fold } from "./fold.js";
export { notices } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const keeps = ({ changes }: State): number[] =>
  [...changes.worktrees, ...changes.untold].map(({ seq }) => seq);

export function next(
  state: State,
  situation: Situation,
): Step<NewEntry> | ReviewStep | { action: "end-changes" } {
  const { busy } = situation;
  const refusal = refuseElsewhere(state, situation);
  if (refusal) return refusal;
  if (busy.has("end-changes") || busy.has("review-changes")) return wait();
  // A run takes its own last snapshot, but after a crash the turn may end without another run.
  const open = openChanges(state);
  if (open && open.turn !== state.turn?.id) return { action: "end-changes" };
  return nextReview(state, situation) ?? wait();
}

export const notes = ({ changes }: State): string[] =>
  changes.untold.map(({ paths }) => {
    const named = paths.length > 0 ? ` Among the files: ${escapeTags(JSON.stringify(paths))}.` : "";
    return `The chat used /undo: the file changes of your latest turn that had any were undone, also those of commands.${named} Commits and effects outside the workspace remain. Read a file again before you edit it, and do not redo the changes unless you are asked to.`;
  });

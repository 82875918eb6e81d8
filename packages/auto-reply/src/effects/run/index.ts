import { endRun } from "@turnkeeper/core/internal";
import { endChanges } from "../changes/snapshots.js";
import type { Effect } from "../effect.js";
import { startRun } from "./run.js";

export const run: Effect<"run"> = async (conversation) => {
  const { scope, id, journal, active } = conversation;
  // The turn's messages were deleted in the same moment that it started.
  if (!journal.state.turn) return () => [];
  active.backgroundWatch?.abort();
  const started = startRun(conversation);
  active.run = started;
  scope.runs.set(id, started.ended);
  const { end, unposted } = await started.ended;
  // The snapshot comes before the answer, so what a person edits after reading that is theirs.
  const changes = await endChanges(conversation);
  return (state, situation) => {
    active.run = undefined;
    scope.runs.delete(id);
    return [...changes, ...endRun(state, end, unposted, situation)];
  };
};

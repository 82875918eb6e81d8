// A compaction begins only between turns and ends once, and a run never overlaps one. That the
// model still knows its messages and facts afterwards is checked in `history.ts` and `facts.ts`.

import assert from "node:assert/strict";
import type { Chat, Checks } from "../check.js";

function itCompactsBetweenTurns({ journal, modelInputs }: Chat): void {
  let isInTurn = false;
  let startedAt: number | undefined;
  // The end of its session closes a compaction too, so after a crash it may get no end of its own.
  let isOpen = false;
  for (const { type, seq, at } of journal) {
    if (type === "session-ended" || type === "compaction-ended") isOpen = false;
    if (type === "turn-started" || type === "turn-ended") isInTurn = type === "turn-started";
    if (type === "compaction-started") {
      assert.ok(!isInTurn, `compaction ${seq} begins between turns`);
      assert.ok(!isOpen, `compaction ${seq} begins after the last has ended`);
      startedAt = at;
      isOpen = true;
    }
    if (type !== "compaction-ended") continue;
    const from = startedAt;
    assert.ok(from !== undefined, `entry ${seq} ends a compaction that is open`);
    const overlaps = modelInputs.some((input) => input.at > from && input.at < at);
    assert.ok(!overlaps, `no run overlaps the compaction that entry ${seq} ends`);
    startedAt = undefined;
  }
}

export const checks: Checks = {
  eachChat: [itCompactsBetweenTurns],
  mustReach: ["completed", "stopped", "lost"].map((outcome) => `compaction-ended ${outcome}`),
};

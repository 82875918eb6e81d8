// An undo takes back all of one turn's files and no others, once for each yes, and the model hears of it.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType, turnAt } from "../check.js";
import type { Outcome } from "../outcome.js";

function itSnapshotsAroundCalls({ journal }: Chat, { projectFiles }: Outcome): void {
  if (!projectFiles) return;
  for (const call of ofType(journal, "call-started")) {
    const turn = turnAt(journal, call)?.seq;
    const began = ofType(journal, "changes-began").filter((it) => it.turn === turn);
    assert.deepEqual(
      began.map(({ seq }) => seq < call.seq),
      [true],
      "one snapshot comes first",
    );
    const ended = ofType(journal, "changes-ended").some(
      (it) => it.turn === turn && it.seq > call.seq,
    );
    assert.ok(ended, "another snapshot follows the call");
  }
}

function itUndoesWholeTurns(
  { id, journal, modelInputs }: Chat,
  { projectFiles, payments }: Outcome,
): void {
  if (!projectFiles || id !== "a") return;
  const undos = ofType(journal, "undone");
  const yeses = ofType(journal, "command").filter(({ command }) => command.argument === "yes");
  assert.equal(undos.length, yeses.length, "each yes undoes once");
  const isUndone = (invoice: string): boolean =>
    ofType(journal, "call-started")
      .filter(({ input }) => input.includes(invoice))
      .some((call) => undos.some(({ turn }) => turn === turnAt(journal, call)?.seq));
  const kept = [...new Set(payments)].filter((invoice) => !isUndone(invoice));
  assert.deepEqual([...projectFiles].sort(), kept.sort());
  for (const { at } of undos)
    assert.match(modelInputs.find((it) => it.at >= at)?.history ?? "/undo", /\/undo/);
}

export const checks: Checks = {
  eachChat: [itSnapshotsAroundCalls, itUndoesWholeTurns],
  mustReach: ["changes-ended", "undone"],
};

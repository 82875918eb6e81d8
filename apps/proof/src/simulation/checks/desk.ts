// A session has one writer at a time, and what was said at the desk is recorded once.

import assert from "node:assert/strict";
import type { Chat, Checks } from "../check.js";
import type { Outcome } from "../outcome.js";

function itHasOneWriter({ journal }: Chat): void {
  let isAtDesk = false;
  for (const { type } of journal) {
    if (type === "desk-opened" || type === "desk-closed") isAtDesk = type === "desk-opened";
    assert.ok(
      !isAtDesk || type !== "run-started",
      "no run starts while a terminal has the session",
    );
  }
  assert.ok(!isAtDesk, "the session comes back");
}

function itRecordsTheDeskOnce({ memory, saidAtDesk }: Outcome): void {
  const sessions = new Map(memory.map((it) => [`${it.address.chat} ${it.id}`, it.lines]));
  const remembered = [...sessions.values()].flat().filter(({ text }) => text.endsWith("typed"));
  assert.deepEqual(
    remembered.map(({ text }) => text),
    saidAtDesk.map(({ text }) => text),
    "memory has each line from the desk once",
  );
}

export const checks: Checks = {
  eachChat: [itHasOneWriter],
  eachSeed: [itRecordsTheDeskOnce],
  mustReach: ["desk-said", "desk-announced", "session-resumed", "effort-set"],
};

// A question is asked once, and a press allows one call of the turn that asked.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType, turnOf } from "../check.js";

function itAsksOnce({ journal }: Chat): void {
  const open = new Set<string>();
  for (const entry of journal) {
    if (entry.type === "approval-asked") {
      assert.equal(open.size, 0, "a question that is open is not asked anew");
      open.add(entry.approval);
    }
    if (entry.type === "approval-settled") open.delete(entry.approval);
    if (entry.type === "turn-ended") open.clear();
  }
}

function itAllowsOneCallForEachPress(chat: Chat): void {
  const calls = chat.deeds.filter(({ kind }) => kind === "allowed");
  for (const { asked } of calls) {
    const start = turnOf(chat, asked)?.seq ?? Infinity;
    const end = ofType(chat.journal, "turn-ended").find(({ seq }) => seq > start)?.seq ?? 0;
    const presses = ofType(chat.journal, "pressed").filter(({ seq }) => start < seq && seq < end);
    const questions = new Set(presses.map(({ approval }) => approval));
    const count = calls.filter((call) => call.asked === asked).length;
    assert.ok(count <= questions.size, `each call for ${asked} had a press of its own`);
  }
}

export const checks: Checks = {
  eachChat: [itAsksOnce, itAllowsOneCallForEachPress],
  mustReach: ["approval-resumed"],
};

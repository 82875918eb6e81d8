// A fact is kept once, and every later run in its chat, and in no other chat, is told of it.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType } from "../check.js";
import type { Outcome } from "../outcome.js";

function itKnowsItsFacts({ id, journal, deeds, modelInputs }: Chat): void {
  const kept = ofType(journal, "fact-kept");
  for (const { text } of deeds.filter(({ kind }) => kind === "fact"))
    assert.equal(kept.filter((it) => it.text === text).length, 1, `${text} is kept once`);
  // Erasing a person takes their facts away.
  const isErased = (text: string, time: number): boolean =>
    ofType(journal, "erased").some(
      ({ person, at }) =>
        at <= time && kept.some((it) => it.text === text && it.by.some((by) => by.id === person)),
    );
  for (const { asked, history, at, deeds: earlier } of modelInputs) {
    for (const { text } of earlier.filter(({ chat, kind }) => chat === id && kind === "fact"))
      assert.ok(history.includes(text) || isErased(text, at), `the turn of ${asked} knows ${text}`);
    assert.doesNotMatch(history, RegExp(`fact-[^${id}]`), "facts stay in their chat");
  }
}

/** Ada wrote every message but `a01`. What she asked for is hers, also in a turn shared with Bob. */
function itSparesOtherOwners({ erasure, deeds, journals }: Outcome): void {
  if (erasure !== "person") return;
  const journal = journals.get("a") ?? [];
  const owned = [...ofType(journal, "fact-kept"), ...ofType(journal, "scheduled")];
  for (const { id, by } of owned) assert.equal(by.length, 1, `${id} has one owner`);
  for (const { kind, asked, text } of deeds) {
    if (!["fact", "remind", "task"].includes(kind)) continue;
    const isKept = owned.some((it) => it.text === text);
    assert.equal(isKept, asked !== "a01", `${text} is erased only with its owner`);
  }
}

export const checks: Checks = {
  eachChat: [itKnowsItsFacts],
  eachSeed: [itSparesOtherOwners],
  mustReach: ["fact-kept"],
};

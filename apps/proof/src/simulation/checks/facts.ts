// A fact is kept once, and every later run in its chat, and in no other chat, is told of it.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType } from "../check.js";

function itKnowsItsFacts({ id, journal, deeds, modelInputs }: Chat): void {
  const kept = ofType(journal, "fact-kept");
  for (const { text } of deeds.filter(({ kind }) => kind === "fact"))
    assert.equal(kept.filter((it) => it.text === text).length, 1, `${text} is kept once`);
  for (const { asked, history, deeds: earlier } of modelInputs) {
    for (const { text } of earlier.filter(({ chat, kind }) => chat === id && kind === "fact"))
      assert.ok(history.includes(text), `the turn of ${asked} knows ${text}`);
    assert.doesNotMatch(history, RegExp(`fact-[^${id}]`), "facts stay in their chat");
  }
}

export const checks: Checks = { eachChat: [itKnowsItsFacts], mustReach: ["fact-kept"] };

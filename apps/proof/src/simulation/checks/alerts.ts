// An alert is stored once and shown once, and the turn that it starts has its data.

import assert from "node:assert/strict";
import { ALERT_KEYS, ALERTS } from "../alerts.js";
import { type Checks, ofType } from "../check.js";
import type { Outcome } from "../outcome.js";

function itShowsEachAlert({ writtenJournals }: Outcome): void {
  const journal = writtenJournals.get(ALERTS.id);
  if (!journal) return;
  assert.equal(ofType(journal, "prompt").length, ALERT_KEYS.length, "each alert is stored once");
  for (const key of ALERT_KEYS) {
    const [shown, ...later] = ofType(journal, "reply").filter((it) =>
      it.key.startsWith(`app:${key}#`),
    );
    assert.ok(shown?.text.includes(`body-${key}`), `the chat sees ${key} first`);
    assert.ok(!later.some(({ text }) => text.includes("body-")), `${key} is shown once`);
    for (const { text } of later.filter(({ source }) => source === "text"))
      assert.equal(text, `about-${key}`, `the turn of ${key} has its data`);
  }
}

export const checks: Checks = { eachSeed: [itShowsEachAlert] };

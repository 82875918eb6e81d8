// The text of a sent file is journalled once, and goes when its message is erased.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType } from "../check.js";
import type { Outcome } from "../outcome.js";

function itKeepsFileTextOnce(
  { id, journal, erased, modelInputs }: Chat,
  { journals }: Outcome,
): void {
  for (const { message, seq } of ofType(journal, "message")) {
    if (!message.attachments) continue;
    const text = `filed-${message.id}`;
    const passages = ofType(journal, "passage").filter((it) => it.message === seq);
    assert.ok(passages.length <= 1, `${text} is journalled at most once`);
    if (erased.includes(message.id))
      assert.ok(!JSON.stringify(journals.get(id)).includes(text), `${text} is erased`);
    else if (modelInputs.some(({ history }) => history.includes(text)))
      assert.equal(passages[0]?.text, text, `${text} is journalled before the model has it`);
  }
}

export const checks: Checks = { eachChat: [itKeepsFileTextOnce], mustReach: ["passage"] };

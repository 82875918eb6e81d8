// A message that calls the bot gets one turn, and that turn ends in an answer or a notice.

import assert from "node:assert/strict";
import { type Chat, type Checks, isTemporary, ofType, takingsOf, turnAt } from "../check.js";

function itAnswersOnce({ messages, journal }: Chat): void {
  for (const { id, text, callsBot } of messages) {
    if (!callsBot || text.startsWith("/")) continue;
    const [entry, ...copies] = ofType(journal, "message").filter((it) => it.message.id === id);
    assert.ok(entry && copies.length === 0, `${id} is journalled once`);
    const takings = takingsOf(journal, entry.seq);
    const overBudget = ofType(journal, "handled").filter(
      ({ requests, reason }) => requests.includes(entry.seq) && reason.startsWith("budget"),
    );
    assert.equal(takings.length + overBudget.length, 1, `${id} has one turn`);
    // The checks of delivery follow each reply from the journal to the chat.
    for (const taking of takings) {
      // What a turn posted before it was steered is no answer to the steering message.
      const turn = turnAt(journal, taking)?.seq;
      const isAnswered = ofType(journal, "reply").some(
        (reply) =>
          reply.turn === turn &&
          reply.seq > taking.seq &&
          !isTemporary(reply) &&
          reply.source !== "approval",
      );
      assert.ok(isAnswered, `${id} has an answer or a notice`);
    }
  }
}

function itDoesNotRunAgainAfterAnswering({ modelInputs }: Chat): void {
  for (const { asked, posts } of modelInputs) {
    const isAnswered = posts.some(({ text }) => text === `answer-${asked}`);
    assert.ok(!isAnswered, `the model is not run again after it answered ${asked}`);
  }
}

export const checks: Checks = {
  eachChat: [itAnswersOnce, itDoesNotRunAgainAfterAnswering],
  mustReach: [
    "nudged private-final",
    "turn-ended text-after-nudge",
    "turn-ended last-text",
    "turn-ended no-answer",
    "turn-ended stopped",
  ],
};

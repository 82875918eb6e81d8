// The model knows its session's messages, and what it has said in that session.

import assert from "node:assert/strict";
import {
  askedOf,
  type Chat,
  type Checks,
  outcomeOfPart,
  SPEECH,
  sessionsOf,
  squeezeSpaces,
} from "../check.js";
import type { Outcome } from "../world.js";

/** Whether a run was cut short, after which the agent's session may hold an input twice. */
function wasCutShort({ id, journal }: Chat, { crashes, reports }: Outcome): boolean {
  const runs = journal.filter((it) => it.type === "run-started" || it.type === "run-ended");
  // If a session's replacement fails too, the old one goes on, and may have kept the refused input.
  const replacementFailed = runs.some((run, index) => {
    const end = runs[index + 1];
    const isBound = end?.type === "run-ended" && end.bound;
    return run.type === "run-started" && run.fresh === "bad-request" && !isBound;
  });
  const runDied = reports.some(
    ({ conversation, detail }) =>
      conversation === `sim:1:${id}` &&
      (detail?.failure === "crashed" || detail?.outcome === "stopped"),
  );
  // A turn that has waited for the model is told its messages again, as after a crash.
  const hasWaited = journal.some(({ type }) => type === "turn-resumed");
  return crashes > 0 || replacementFailed || runDied || hasWaited;
}

function itRemembers(chat: Chat, outcome: Outcome): void {
  const sessions = sessionsOf(chat);
  const mayRepeat = wasCutShort(chat, outcome);
  for (const { asked, history, posts } of chat.modelInputs) {
    // The checks of erasure see to it that no run has an erased message afterwards.
    if (chat.erased.some((id) => history.includes(`said-${id}`))) continue;
    const expected = sessions.find((ids) => ids.includes(asked))?.filter((id) => id <= asked);
    assert.ok(expected, `the model is asked about a message of this chat, not "${asked}"`);
    const known = history.match(/(?<=said-)\w+/g) ?? [];
    assert.deepEqual(
      mayRepeat ? [...new Set(known)].sort() : known,
      expected,
      `the turn of ${asked} has its session's messages`,
    );
    for (const post of posts) {
      if (!SPEECH.test(post.text) || !expected.includes(askedOf(post))) continue;
      // The bot cannot know of a part whose response was lost and whose resend then failed.
      const ending = outcomeOfPart(chat, post.key);
      if (ending === "refused" || ending === "expired") continue;
      assert.ok(
        squeezeSpaces(history).includes(squeezeSpaces(post.text)),
        `the turn of ${asked} knows that it said "${post.text}"`,
      );
    }
  }
}

export const checks: Checks = {
  eachChat: [itRemembers],
  mustReach: ["session-dropped session-missing", "session-dropped bad-request", "session-rewound"],
};

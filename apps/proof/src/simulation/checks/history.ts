// The model knows its session's messages, and what it has said in that session.

import assert from "node:assert/strict";
import {
  askedOf,
  type Chat,
  type Checks,
  ENDS_SESSION,
  endsOutage,
  ofType,
  outcomeOfPart,
  SPEECH,
  sessionsOf,
  squeezeSpaces,
} from "../check.js";
import type { Outcome } from "../outcome.js";
import { conversationOf } from "../platform.js";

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
      conversation === conversationOf(id) &&
      (detail?.failure === "crashed" || detail?.outcome === "stopped"),
  );
  return crashes > 0 || replacementFailed || runDied;
}

/**
 * How many further copies of each message a session may hold by this time. A turn that has waited is
 * told its own messages again: at the first retry of an outage, and when a retry has to bring the
 * session a new message or make up for a loss.
 */
function restatedBy({ journal }: Chat, time: number): Map<string, number> {
  const copies = new Map<string, number>();
  let taken: number[] = [];
  let [isDue, isRetry, isFirstFailure] = [false, false, true];
  for (const entry of journal.filter(({ at }) => at <= time)) {
    if (entry.type === "turn-started") [taken, isRetry] = [[...entry.requests], false];
    if (entry.type === "turn-extended") taken.push(...entry.requests);
    if (entry.type === "steered") taken.push(...entry.requests, ...entry.context);
    if (endsOutage(entry)) isFirstFailure = true;
    if (entry.type === "turn-deferred")
      [isDue, isRetry, isFirstFailure] = [isFirstFailure, true, false];
    if (["steered", "turn-extended", "session-rewound"].includes(entry.type)) isDue = true;
    if (entry.type !== "run-started" || !isRetry || !isDue) continue;
    isDue = false;
    // The talk between a turn's first request and its last is restated with them.
    const [first, last] = [Math.min(...taken), Math.max(...taken)];
    for (const { seq, message } of ofType(journal, "message"))
      if (first <= seq && seq <= last) copies.set(message.id, (copies.get(message.id) ?? 0) + 1);
  }
  return copies;
}

/** The ids in order, without the repeats that `copies` allows. */
const withoutCopies = (ids: readonly string[], copies: Map<string, number>): string[] =>
  ids.filter((id, index) => {
    const earlier = ids.slice(0, index).filter((it) => it === id).length;
    return earlier === 0 || earlier > (copies.get(id) ?? 0);
  });

/** As `sessionsOf`, but what follows a `/resume` comes after the session before the last. */
function historiesOf(chat: Chat): string[][] {
  const sessions = sessionsOf(chat);
  const ends = chat.messages.filter(({ text }) => ENDS_SESSION.test(text));
  return sessions.map((ids, index) =>
    ends[index - 1]?.text === "/resume" ? [...(sessions[index - 2] ?? []), ...ids] : ids,
  );
}

function itRemembers(chat: Chat, outcome: Outcome): void {
  const sessions = historiesOf(chat);
  const mayRepeat = wasCutShort(chat, outcome);
  for (const { asked, history, posts, at } of chat.modelInputs) {
    // The checks of erasure see to it that no run has an erased message afterwards.
    if (chat.erased.some((id) => history.includes(`said-${id}`))) continue;
    const expected = sessions.find((ids) => ids.includes(asked))?.filter((id) => id <= asked);
    assert.ok(expected, `the model is asked about a message of this chat, not "${asked}"`);
    const known = history.match(/(?<=said-)\w+/g) ?? [];
    assert.deepEqual(
      mayRepeat ? [...new Set(known)].sort() : withoutCopies(known, restatedBy(chat, at)),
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

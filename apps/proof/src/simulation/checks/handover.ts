// A handover pings once and mutes, a muted chat gets no turn, and a search in vain is recorded once.

import assert from "node:assert/strict";
import type { Entry } from "@turnkeeper/core/internal";
import { type Checks, ofType, turnAt } from "../check.js";
import type { Outcome } from "../outcome.js";
import { SUPPORT } from "../support-chat.js";

const journalOf = ({ journals }: Outcome): Entry[] => journals.get(SUPPORT.id) ?? [];

function itStaysQuiet(outcome: Outcome): void {
  const journal = journalOf(outcome);
  let isMuted = false;
  for (const { type, seq } of journal) {
    const speaks = type === "turn-started" || type === "run-started" || type === "handed-over";
    assert.ok(!(isMuted && speaks), `entry ${seq}, ${type}, does not come while muted`);
    if (type === "muted" || type === "unmuted") isMuted = type === "muted";
  }
  const taken = [
    ...ofType(journal, "turn-started"),
    ...ofType(journal, "steered"),
    ...ofType(journal, "handled"),
  ];
  for (const { seq } of ofType(journal, "message")) {
    const takings = taken.filter(({ requests }) => requests.includes(seq));
    assert.equal(takings.length, 1, `message ${seq} has one turn, or is left as context`);
  }
}

function itPingsOnce(outcome: Outcome): void {
  const journal = journalOf(outcome);
  const turnsOf = (entries: readonly Entry[]): unknown[] =>
    entries.map((entry) => turnAt(journal, entry)?.seq);
  const pings = ofType(journal, "reply").filter(({ ping }) => ping);
  const handovers = turnsOf(ofType(journal, "handed-over"));
  assert.deepEqual(turnsOf(pings), handovers, "each handover has its ping");
  assert.equal(new Set(handovers).size, handovers.length, "a turn hands over at most once");
  for (const { key, seq } of pings) {
    const posts = outcome.platform.posts.filter(
      (it) => it.chat === SUPPORT.id && it.key === `${key}.0`,
    );
    const [ended] = ofType(journal, "part-ended").filter(({ reply }) => reply === seq);
    const doubts = ofType(journal, "send-deferred").filter(
      (it) => it.reply === seq && it.mayDouble,
    );
    assert.ok(posts.length > 0 || (ended && ended.outcome !== "sent"), `${key} is posted`);
    assert.ok(posts.length <= 1 + (outcome.idempotent ? 0 : doubts.length), `${key} pings once`);
  }
  const misses = turnsOf(ofType(journal, "search-missed"));
  assert.equal(new Set(misses).size, misses.length, "a rerun's same search is not recorded again");
}

export const checks: Checks = {
  eachSeed: [itStaysQuiet, itPingsOnce],
  mustReach: ["handed-over", "unmuted", "search-missed", "turn-ended muted"],
};

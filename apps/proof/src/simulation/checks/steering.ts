// A message steers a turn only once it is journalled as part of that turn, and only if its sender may.
// The checks of answers see to it that the message has no other turn, and gets an answer.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType, turnAt } from "../check.js";
import { ADA } from "../platform.js";

function itSteersOnce({ journal, modelInputs }: Chat): void {
  const journalled = ofType(journal, "steered").flatMap((it) => [...it.requests, ...it.context]);
  const given = modelInputs.flatMap(({ steering = "" }) => steering.match(/(?<=said-)\w+/g) ?? []);
  assert.deepEqual(given, [...new Set(given)], "no message steers twice");
  for (const id of given) {
    const entry = ofType(journal, "message").find(({ message }) => message.id === id);
    assert.equal(journalled.filter((seq) => seq === entry?.seq).length, 1, `${id} is journalled`);
  }
}

/** A rerun that follows a `steered` entry has the message, whether or not the cut run got it. */
function itRestatesAfterACrash({ journal, modelInputs, erased }: Chat): void {
  for (const steered of ofType(journal, "steered")) {
    const end = ofType(journal, "turn-ended").find(({ seq }) => seq > steered.seq)?.at ?? Infinity;
    const ids = ofType(journal, "message")
      .filter(({ seq, message }) => steered.requests.includes(seq) && !erased.includes(message.id))
      .map(({ message }) => message.id);
    for (const { history } of modelInputs.filter(({ at }) => steered.at < at && at < end))
      for (const id of ids) assert.ok(history.includes(`said-${id}`), `its turn has ${id}`);
  }
}

function itLetsNobodyElseIn({ journal }: Chat): void {
  const sendersOf = (seqs: readonly number[]): string[] =>
    ofType(journal, "message").flatMap(({ seq, message }) =>
      seqs.includes(seq) ? [message.sender.id] : [],
    );
  for (const steered of ofType(journal, "steered")) {
    const turn = turnAt(journal, steered);
    const askers = sendersOf(turn?.requests ?? []);
    assert.ok(turn?.kind === "user_request" && askers.length > 0, "a person asked for the turn");
    for (const id of sendersOf([...steered.requests, ...steered.context]))
      assert.ok(id === ADA.id || askers.includes(id), `${id} asked, or is an admin`);
  }
}

export const checks: Checks = {
  eachChat: [itSteersOnce, itRestatesAfterACrash, itLetsNobodyElseIn],
  mustReach: ["steered"],
};

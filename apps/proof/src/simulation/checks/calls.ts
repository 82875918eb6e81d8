// It acts once: no effect happens twice without a yes, and the journal has every call that ran.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType } from "../check.js";
import type { Outcome } from "../outcome.js";

const invoicesOf = ({ id }: Chat, { payments }: Outcome): string[] =>
  payments.filter((invoice) => invoice.at(-3) === id);

/** The questions that offered to run this call again, and whether each got a yes. */
function repeatQuestions({ journal }: Chat, invoice: string): boolean[] {
  const presses = ofType(journal, "pressed").filter(({ allow }) => allow);
  return ofType(journal, "reply")
    .filter(({ text, buttons }) => buttons?.[0]?.label === "Run again" && text.includes(invoice))
    .map(({ buttons }) => presses.some((it) => buttons?.[0]?.value === `tk:allow:${it.approval}`));
}

function itActsOnce(chat: Chat, outcome: Outcome): void {
  const paid = invoicesOf(chat, outcome);
  for (const invoice of new Set(paid)) {
    const times = paid.filter((it) => it === invoice).length;
    const questions = repeatQuestions(chat, invoice);
    const yeses = questions.filter(Boolean).length;
    assert.ok(times <= 1 + yeses, `${invoice} was paid ${times} times, with ${yeses} yeses`);
    // A question about a careful model's call means that the model was not told of the first call.
    if (invoice.startsWith("careful-") && !outcome.erasure)
      assert.deepEqual(questions, [], `the model was told of ${invoice}`);
  }
}

function itRecordsEachCall(chat: Chat, outcome: Outcome): void {
  const starts = ofType(chat.journal, "call-started");
  const ends = ofType(chat.journal, "call-ended");
  assert.equal(ends.length, starts.length, "every call has one outcome");
  const paid = invoicesOf(chat, outcome);
  for (const invoice of new Set(paid)) {
    const outcomes = starts
      .filter(({ input }) => input.includes(invoice))
      .map(({ id, seq }) => ends.find((end) => end.id === id && end.seq > seq)?.outcome);
    const done = outcomes.filter((it) => it === "done").length;
    const unknown = outcomes.filter((it) => it === "unknown").length;
    const times = paid.filter((it) => it === invoice).length;
    assert.ok(done <= times && times <= done + unknown, `the journal is true to ${invoice}`);
  }
}

function itErasesCalls({ erasure, journals }: Outcome): void {
  if (!erasure) return;
  const journal = journals.get("a") ?? [];
  const job = journal.find(({ type }) => type === "deleted" || type === "erased");
  for (const { seq, id, input } of ofType(journal, "call-started")) {
    if (seq > (job?.seq ?? 0)) continue;
    const end = ofType(journal, "call-ended").find((it) => it.id === id && it.seq > seq);
    assert.doesNotMatch(`${input} ${end?.result}`, /-a01/);
  }
}

export const checks: Checks = {
  eachChat: [itActsOnce, itRecordsEachCall],
  eachSeed: [itErasesCalls],
  mustReach: ["call-held", "call-ended done", "call-ended denied", "call-ended unknown"],
};

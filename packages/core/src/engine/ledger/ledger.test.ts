import { expect, test } from "vitest";
import { capReached, emptyLedger, noteSpending } from "./ledger.js";

const NOON = Date.parse("2026-03-04T12:00Z");
const [ADA, BOB] = ["ada", "bob"].map((id) => ({ id, name: id }));

/** The situation after these charges, each of which is a cost followed by its senders. */
function after(charges, limits, day = "2026-03-04") {
  const ledger = emptyLedger(day);
  for (const [costUsd, ...people] of charges) {
    const senders = people.map(({ id }) => `chat:${id}`);
    noteSpending(ledger, { type: "spent", at: NOON, costUsd, senders });
  }
  return { ledger, now: NOON, policy: { timeZone: "UTC", limits }, address: { platform: "chat" } };
}

test("charges that add up to the cap have reached it, whatever the rounding", () => {
  expect(capReached([ADA], after([[0.7], [0.1]], { usdPerDay: 0.8 }))).toBe("budget");
});

test("the senders of a turn each pay their part, and no more", () => {
  const charges = [[1, ADA, BOB]];
  expect(capReached([ADA], after(charges, { usdPerSenderPerDay: 0.5 }))).toBe("senderBudget");
  expect(capReached([ADA], after(charges, { usdPerSenderPerDay: 0.6 }))).toBeUndefined();
});

test("a sender's cap stops neither a turn shared with somebody under it, nor the operator's", () => {
  const spent = after([[1, ADA]], { usdPerSenderPerDay: 1 });
  const verdicts = [[ADA], [ADA, BOB], []].map((senders) => capReached(senders, spent));
  expect(verdicts).toEqual(["senderBudget", undefined, undefined]);
});

test("yesterday's ledger stops nothing after midnight", () => {
  expect(capReached([ADA], after([[1]], { usdPerDay: 1 }, "2026-03-03"))).toBeUndefined();
});

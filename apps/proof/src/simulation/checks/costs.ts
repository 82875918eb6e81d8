// Each run is charged once, and a day's cap holds. Every simulated run costs one dollar.

import assert from "node:assert/strict";
import { type Checks, ofType } from "../check.js";
import type { Outcome } from "../outcome.js";
import { CHATS } from "../plots.js";

function itCountsCosts({ money, crashes, journals, erasure }: Outcome): void {
  if (erasure) return;
  const { cap, reported, booked, days } = money;
  assert.ok(booked <= reported, "no run is charged twice");
  if (crashes === 0) assert.equal(booked, reported, "every run is charged");
  if (cap === undefined) return;
  const runs = ofType([...journals.values()].flat(), "run-ended");
  const paidRuns = runs.filter(({ usage }) => usage?.costUsd);
  assert.ok(booked >= paidRuns.length, "under a cap, a run is charged before it ends");
  assert.ok(booked < days * (cap + CHATS.length), "only runs that were under way pass the cap");
}

export const checks: Checks = { eachSeed: [itCountsCosts], mustReach: ["turn-ended budget"] };

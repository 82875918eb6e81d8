// Whatever goes wrong, the bot recovers and finishes its work.

import assert from "node:assert/strict";
import type { Checks } from "../check.js";
import type { Outcome } from "../outcome.js";

function itFinishes({ settled, reports }: Outcome): void {
  const failures = reports.filter(({ event }) => event === "holder-failed");
  assert.deepEqual(failures, [], "no worker fails");
  assert.ok(settled, "all work ends");
}

export const checks: Checks = { eachSeed: [itFinishes], mustReach: ["store-failed"] };

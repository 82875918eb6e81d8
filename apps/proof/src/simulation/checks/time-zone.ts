// A `/timezone` takes effect once, together with its confirmation.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType } from "../check.js";

function itChangesZoneOnce({ journal }: Chat): void {
  const commands = ofType(journal, "command").filter(({ command }) => command.name === "timezone");
  const performed = commands.filter(({ id }) =>
    ofType(journal, "reply").some(
      ({ key, text }) => key.startsWith(`${id}#`) && text.startsWith("Changed."),
    ),
  );
  assert.deepEqual(
    ofType(journal, "time-zone-set").map(({ timeZone }) => timeZone),
    performed.map(({ command }) => command.argument),
    "the zone changes once for each confirmation",
  );
}

export const checks: Checks = { eachChat: [itChangesZoneOnce], mustReach: ["time-zone-set"] };

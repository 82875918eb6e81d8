import { expect, test } from "vitest";
import { say, stage } from "../../test/harness.js";

const dateAt = (offsetHours) =>
  new Date(Date.now() + offsetHours * 3_600_000).toISOString().slice(0, 10);

// The zones are 25 hours apart, so their dates always differ.
test("the CLI's own date is that of the run's zone, whatever the machine's", async () => {
  const t = await stage();
  const runner = t.runner({ env: { TZ: "UTC" } });
  let sessionId: string | undefined;
  for (const [timeZone, offset] of [
    ["Pacific/Kiritimati", 14],
    ["Pacific/Pago_Pago", -11],
    ["pacific/kiritimati", 14],
  ] as const) {
    const before = dateAt(offset);
    ({ sessionId } = await say(runner, "hi", { sessionId, timeZone }));
    const told = t.last().body.match(/(?<=Today's date is (now )?)[\d-]{10}/g);
    expect([before, dateAt(offset)], timeZone).toContain(told.at(-1));
  }
});

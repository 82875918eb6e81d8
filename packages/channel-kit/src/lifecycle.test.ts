import { Fault } from "@turnkeeper/core/adapter";
import { createRecordingInbox } from "@turnkeeper/testkit/contracts";
import { aborted } from "@turnkeeper/waiting";
import { expect, it, vi } from "vitest";
import { createLifecycle, identifyThenStart } from "./index.js";

const BOT = { id: "1", handle: "bot" };

function channel(start) {
  const seen = createRecordingInbox();
  const lifecycle = createLifecycle("Board");
  return { seen, lifecycle, listen: () => lifecycle.listen(start)(seen.connect, seen.report) };
}

it("waits at a stop for all work, also that which starts meanwhile", async () => {
  const ended = [];
  const { lifecycle, listen } = channel(async ({ signal, background }) => {
    const last = () => new Promise(setImmediate).then(() => ended.push("last"));
    background(aborted(signal).then(() => background(last())));
  });
  await listen();
  await lifecycle.stop();
  expect(ended).toEqual(["last"]);
});

it("refuses a second listen without stopping the first, and listens again after a stop", async () => {
  const signals = [];
  const { lifecycle, listen } = channel(async ({ signal }) => void signals.push(signal));
  await listen();
  await expect(listen()).rejects.toThrow("listening already");
  expect(signals.map((signal) => signal.aborted)).toEqual([false]);
  await lifecycle.stop();
  await listen();
  expect(signals.map((signal) => signal.aborted)).toEqual([true, false]);
});

it("fails the bot's health when background work fails", async () => {
  const { seen, listen } = channel(async ({ connect, background }) => {
    await connect(BOT);
    background(Promise.reject(new Error("Broken.")));
  });
  await listen();
  expect(await seen.until(() => seen.deafness[0])).toContain("Broken.");
  expect(seen.reports).toMatchObject([{ level: "error", event: "board-failed" }]);
});

it("rejects a bad token, and stops what had started", async () => {
  const signals = [];
  const { listen } = channel((listening) => {
    signals.push(listening.signal);
    return identifyThenStart(listening, () => Promise.reject(new Fault("permanent", "Bad token.")));
  });
  await expect(listen()).rejects.toThrow("Bad token.");
  expect(signals[0].aborted).toBe(true);
});

it("resolves in an outage, reports it once, and starts when it is over", async () => {
  const down = new Fault("passing", "Down.", { waitMs: 1 });
  const identify = vi.fn().mockResolvedValue(BOT);
  for (let failures = 0; failures < 3; failures += 1) identify.mockRejectedValueOnce(down);
  const { seen, listen } = channel((listening) =>
    identifyThenStart(listening, identify, (bot, isLate) => listening.connect({ ...bot, isLate })),
  );
  await listen();
  expect(seen.bots).toEqual([]);
  expect(await seen.until(() => seen.bots[0])).toEqual({ ...BOT, isLate: true });
  expect(seen.reports).toMatchObject([{ level: "warn", event: "board-unreachable" }]);
});

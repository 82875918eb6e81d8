import { expect, test } from "vitest";
import { DIRECT, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

/** Makes appends fail while `fails` says so. */
const failing = (fails) => (hold) => ({
  ...hold,
  append: (entries, ...rest) =>
    fails(entries) ? Promise.reject(new Error("disk full")) : hold.append(entries, ...rest),
});

test.each([
  ["run-started", 0],
  ["run-ended", 1],
  ["sending", 1],
])("while %s cannot be stored nothing follows it, and then all goes on", async (type, runs) => {
  let isFull = true;
  const wrapHold = failing((entries) => isFull && entries.some((entry) => entry.type === type));
  const bot = await startScene(undefined, { wrapHold });
  await bot.say("Hello");
  await pass(MINUTE);
  expect([bot.texts(), bot.inputs().length]).toEqual([[], runs]);
  expect(bot.reports.map(({ event }) => event)).toContain("store-failed");
  isFull = false;
  await pass(MINUTE);
  expect([bot.texts(), bot.inputs().length]).toEqual([["Fine."], 1]);
});

test("a shutdown does not wait for ever on a store that is down", async () => {
  const bot = await startScene(undefined, { wrapHold: failing(() => true) });
  await bot.say("Hello");
  await bot.restart({ wrapHold: undefined });
  expect(bot.texts()).toEqual(["Fine."]);
});

test("a holder that loses its hold stops its run at once, and the next one answers", async () => {
  const losses = [];
  const signals = [];
  const script = ({ signal, wait }) => signals.push(signal) && wait(MINUTE).then(() => "Fine.");
  const bot = await startScene(script, {
    wrapHold(hold) {
      const loss = new AbortController();
      losses.push(loss);
      const lost = AbortSignal.any([hold.lost, loss.signal]);
      return { ...failing(() => lost.aborted)(hold), lost };
    },
  });
  await bot.say("Hello");
  losses[0].abort();
  await pass();
  expect(signals[0].aborted).toBe(true);
  await bot.say("Still there?");
  await pass(3 * MINUTE);
  // The new message steers the continued turn, so one answer covers both.
  expect(bot.inputs().slice(1)).toEqual([expect.stringMatching(/Hello.*Still there\?/s)]);
  expect(bot.texts()).toEqual(["Fine."]);
});

test("a long journal is folded whole when its checkpoint cannot be read", async () => {
  const bot = await startScene();
  await bot.say("Hello");
  const message = { sender: { id: "ada", name: "Ada" }, text: "Hm", sentAt: 0, direct: true };
  const entry = (id) => ({
    type: "message",
    at: Date.now(),
    wants: "context",
    message: { ...message, id },
  });
  const ids = Array.from({ length: 2100 }, (_, n) => `old-${n}`);
  await Promise.all(ids.map((id) => bot.store.record(DIRECT, id, entry(id))));
  await bot.say("/model opus");
  await bot.restart({
    wrapHold: (hold) => ({
      ...hold,
      checkpoint: hold.checkpoint && { ...hold.checkpoint, state: "{" },
    }),
  });
  await bot.say("Still there?");
  expect(bot.texts()).toEqual(["Fine.", "Model: `opus`", "Fine."]);
  expect(bot.runner.requests[1].model).toBe("opus");
});

test("a turn starts from a checkpoint, however long the journal is", async () => {
  const given = [];
  const bot = await startScene(undefined, {
    wrapHold: (hold) => given.push(hold.entries.length) && hold,
  });
  for (let turn = 0; turn < 10; turn += 1) await bot.say("Hello");
  expect(given.length).toBeGreaterThan(0);
  expect(Math.max(...given)).toBeLessThan(10);
});

test("a holder that never rests leaves checkpoints too", async () => {
  const given = [];
  const bot = await startScene(
    async ({ call, wait }) => {
      for (let n = 0; n < 100; n += 1) await call("message", { text: `Step ${n}.`, final: false });
      await wait();
    },
    { wrapHold: (hold) => given.push(hold.entries.length) && hold },
  );
  await bot.say("Go");
  await bot.crash();
  await bot.restart();
  expect(given.at(-1)).toBeLessThan((await bot.store.read(DIRECT)).length / 2);
});

test("a store that fails to hand out work is asked again", async () => {
  let calls = 0;
  const bot = await startScene(undefined, {
    wrapStore: (store) => ({
      ...store,
      work: (...args) => (calls++ === 0 ? Promise.reject(new Error("down")) : store.work(...args)),
    }),
  });
  await bot.say("Hello");
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual(["Fine."]);
});

test("a search that fails is an error for the model, and the turn goes on", async () => {
  const bot = await startScene(
    async ({ call }) => `${(await call("recall", { query: "oven" })).isError}`,
    { wrapStore: (store) => ({ ...store, search: () => Promise.reject(new Error("down")) }) },
  );
  await bot.say("Hello");
  await pass(5 * MINUTE);
  expect(bot.texts()).toEqual(["true"]);
});

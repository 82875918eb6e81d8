import { expect, test } from "vitest";
import { HOUR, pass, SECOND, startScene } from "../../test/scene.js";

const costing = (costUsd, more = {}) => ({
  outcome: "completed",
  text: "Fine.",
  usage: { costUsd },
  ...more,
});

test("a cap holds while the date in timeZone is not the date in UTC", async () => {
  const bot = await startScene(() => costing(1), {
    limits: { usdPerDay: 1 },
    timeZone: "Asia/Tokyo",
  });
  // This is 01:00 of the next day in Tokyo.
  await pass(4 * HOUR);
  for (const text of ["Hello", "Hello?"]) await bot.say(text);
  expect(bot.texts()).toEqual(["Fine.", expect.stringMatching(/^I have used up/)]);
});

test("a long run is stopped at its sender's cap", async () => {
  let calls = 0;
  async function endless({ wait, activity, usage }) {
    for (;;) {
      await wait(SECOND);
      calls += 1;
      activity("Bash");
      usage({ costUsd: calls });
    }
  }
  const bot = await startScene(endless, { limits: { usdPerSenderPerDay: 3 }, progress: false });
  await bot.say("Work");
  for (let seconds = 0; seconds < 10; seconds += 1) await pass(SECOND);
  expect(bot.texts()).toEqual([expect.stringMatching(/^You have used up/)]);
  expect(calls).toBeLessThanOrEqual(5);
});

test("background work is ended at the cap of the sender who started it", async () => {
  const bot = await startScene(() => costing(1, { background: ["npm test"] }), {
    limits: { usdPerSenderPerDay: 1 },
  });
  await bot.say("Run the tests");
  await pass();
  expect(bot.texts()).toEqual(["Fine.", expect.stringContaining("`npm test`")]);
  expect(() => bot.runner.finishBackground()).toThrow("No work goes on");
});

test("an admin is warned once, also if a crash keeps the ledger from noting the warning", async () => {
  const losingTheNote = (store) => ({
    ...store,
    record: async (conversation, key, entry, signal) =>
      entry.type !== "budget-warned" && store.record(conversation, key, entry, signal),
  });
  const bot = await startScene(() => costing(4), {
    limits: { usdPerDay: 10 },
    channel: { admins: ["ada"] },
    wrapStore: losingTheNote,
  });
  for (const text of ["One", "Two", "Three"]) await bot.say(text);
  expect(bot.texts().filter((text) => text.startsWith("80%"))).toHaveLength(1);
});

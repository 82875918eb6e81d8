import { usageReport } from "@turnkeeper/auto-reply";
import { expect, test } from "vitest";
import { BOB, HOUR, pass, SECOND, startScene } from "../../test/scene.js";

const LOST = /^My work in the background was cut short: .*`npm test`/;

async function started(background = ["npm test"], options = {}) {
  const bot = await startScene(({ input }) => {
    if (input.includes("Find out what came of it")) return "Looked it up.";
    return input.includes("Hi") ? "Hello." : { outcome: "completed", text: "Started.", background };
  }, options);
  await bot.say("Run the tests");
  return bot;
}

test("the turn that follows background work is posted once, and remembered", async () => {
  const bot = await started();
  await pass(2 * HOUR);
  await bot.say("Hi");
  bot.runner.finishBackground(() => "They pass.");
  await pass();
  await bot.restart();
  expect(bot.texts()).toEqual(["Started.", "Hello.", "They pass."]);
  expect(await bot.recap()).toContain("They pass.");
});

test("that turn shows progress, and can ask for approval", async () => {
  const bot = await started(undefined, { channel: { admins: ["ada"] } });
  bot.runner.finishBackground(async ({ activity, wait, ask }) => {
    activity("Read");
    await wait(6 * SECOND);
    return `Allowed: ${await ask("Edit")}`;
  });
  await pass(6 * SECOND);
  expect(bot.texts()[1]).toMatch(/^Working/);
  await bot.chat.press(bot.chat.posts()[2], "Allow");
  await pass();
  expect(bot.texts().at(-1)).toBe("Allowed: true");
});

test.each([
  ["no turn", undefined],
  ["nothing to say", () => ""],
])("work that ends with %s leaves the chat alone", async (_, turn) => {
  const bot = await started();
  bot.runner.finishBackground(turn);
  await pass();
  await bot.restart();
  expect(bot.texts()).toEqual(["Started."]);
});

test.each(["crash", "stop"])("a %s that ends the work is told of, once", async (end) => {
  const bot = await started();
  await bot[end]();
  await bot.restart();
  await bot.restart();
  expect(bot.texts()).toEqual(["Started.", expect.stringMatching(LOST)]);
});

test.each([
  ["is run again", ["npm test"], []],
  ["also tells of the work that was left", ["build", "npm test"], [expect.stringMatching(LOST)]],
])("after a crash, the turn that followed %s", async (_, tasks, told) => {
  const bot = await started(tasks);
  bot.runner.finishBackground(({ wait }) => wait());
  await pass();
  await bot.crash();
  await bot.restart();
  expect(bot.texts()).toEqual(["Started.", ...told, "Looked it up."]);
});

test("work of somebody who may no longer ask gets no turn", async () => {
  const bot = await started(["build", "npm test"]);
  bot.chat.setAccess({ chats: [{ id: "ada", allowFrom: ["bob"] }] });
  bot.runner.finishBackground(() => "They pass.");
  await pass();
  await bot.restart();
  expect(bot.texts()).toEqual(["Started."]);
});

test.each([{ idleMinutes: 30 }, { dailyAt: "13:00" }])(
  "a session with %o lasts until its work has had its turn",
  async (session) => {
    const bot = await started(undefined, { session });
    await pass(2 * HOUR);
    bot.runner.finishBackground(() => "They pass.");
    await pass();
    expect(bot.runner.requests[1].history).toHaveLength(2);
    await pass(24 * HOUR);
    expect(bot.reported("session-ended")).toHaveLength(1);
  },
);

test("that turn is in the name of all who started work, and of nobody who only talked", async () => {
  const work = [["serve"], ["serve"], ["serve", "npm test"]];
  const bot = await startScene(() => ({
    outcome: "completed",
    text: "Fine.",
    background: work.shift(),
  }));
  for (const sender of [undefined, { id: "cy", name: "Cy" }, BOB])
    await bot.say("Go", { chat: "team", ...(sender && { sender }) });
  bot.runner.finishBackground(() => ({ outcome: "completed", usage: { costUsd: 2 } }));
  await pass();
  expect(await usageReport(bot.store, { timeZone: "UTC" })).toMatchObject([
    { sender: "memory:ada", costUsd: 1 },
    { sender: "memory:bob", costUsd: 1 },
  ]);
});

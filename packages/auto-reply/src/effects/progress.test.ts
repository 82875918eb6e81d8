import { expect, test } from "vitest";
import { createHook, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const working = (ms) => async (run) => {
  run.activity("Bash", { command: "npm test --token hush" }, "Bash: npm");
  await run.wait(ms);
  return "Done.";
};
const statuses = (bot) => bot.chat.deliveries.filter(({ part }) => part.text.startsWith("Working"));

test("one silent post shows the step, the tasks and the time, and gives way to the answer", async () => {
  const hook = createHook();
  const bot = await startScene(
    async (run) => {
      await working(10 * SECOND)(run);
      run.tasks([
        { title: "Test", status: "done" },
        { title: "Fix", status: "running" },
      ]);
      run.activity("Edit", { file_path: "/src/cart.js" }, "Edit: cart.js");
      await run.wait(10 * SECOND);
      return "Done.";
    },
    { hooks: [hook] },
  );
  await bot.say("Fix it");
  await pass(4 * SECOND);
  expect(bot.texts()).toEqual([]);
  await pass(SECOND);
  expect(bot.chat.posts()).toMatchObject([{ text: "Working for 5 s: `Bash: npm`", silent: true }]);
  await pass(9 * SECOND);
  expect(bot.texts()).toEqual(["Working for 13 s: `Edit: cart.js`\n☑ `Test`\n▶ `Fix`"]);
  await pass(10 * SECOND);
  expect(bot.texts()).toEqual(["Done."]);
  expect(await bot.recap()).not.toContain("Working");
  await pass(MINUTE);
  await bot.say("/new");
  expect(hook.recorded()).toEqual([["new", "Fix it", "Done.", "And?", "Done."]]);
});

test("a busy turn edits its status post no faster than the channel allows", async () => {
  const bot = await startScene(
    async (run) => {
      for (let step = 0; ; step += 1) {
        run.activity(`Step${step}`);
        await run.wait(SECOND / 2);
      }
    },
    { wrapChannel: (it) => ({ ...it, editIntervalMs: (direct) => (direct ? 1 : 6) * SECOND }) },
  );
  await bot.say("Go", { chat: "team" });
  await pass(MINUTE);
  expect(statuses(bot)).toHaveLength(10);
  expect(statuses(bot).filter(({ temporary }) => !temporary)).toEqual([]);
});

test("after a crash the same post goes on, and is then removed", async () => {
  const bot = await startScene(working(20 * SECOND));
  await bot.say("Go");
  await pass(6 * SECOND);
  await bot.crash();
  await bot.restart();
  await pass(10 * SECOND);
  expect(bot.texts()).toEqual([expect.stringMatching(/^Working/)]);
  await pass(10 * SECOND);
  expect(bot.texts()).toEqual(["Done."]);
});

test("a removal that a crash cut short is made by the next process", async () => {
  const remove = async () => ({ outcome: "later", reason: "down" });
  const bot = await startScene(working(6 * SECOND), { wrapChannel: (it) => ({ ...it, remove }) });
  await bot.say("Go");
  await pass(6 * SECOND);
  await bot.crash();
  expect(bot.texts()).toHaveLength(2);
  await bot.restart({ wrapChannel: undefined });
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Done."]);
});

test("a status post that the platform puts off is tried again a minute later", async () => {
  const bot = await startScene(working(2 * MINUTE));
  bot.chat.onSend(() => ({ outcome: "later", reason: "429", waitMs: 30 * SECOND }));
  await bot.say("Go");
  await pass(MINUTE);
  bot.chat.onSend(undefined);
  await pass(10 * SECOND);
  expect(statuses(bot)).toHaveLength(2);
  expect(bot.texts()).toHaveLength(1);
});

test("waiting for a person is not work", async () => {
  const bot = await startScene(
    async (run) => {
      run.activity("Edit");
      await run.ask("Edit");
      return working(2 * SECOND)(run);
    },
    { channel: { admins: ["ada"] } },
  );
  await bot.say("Go");
  await pass(MINUTE);
  await bot.chat.press(bot.chat.posts()[0], "Allow");
  await pass(3 * SECOND);
  expect([bot.texts().at(-1), statuses(bot)]).toEqual(["Done.", []]);
});

test.each([
  ["progress is off", { progress: false }],
  ["the channel cannot remove it", { wrapChannel: (it) => ({ ...it, remove: undefined }) }],
])("there is no status post if %s", async (_, options) => {
  const bot = await startScene(working(MINUTE), options);
  await bot.say("Go");
  await pass(MINUTE);
  expect(bot.chat.deliveries.map(({ part }) => part.text)).toEqual(["Done."]);
});

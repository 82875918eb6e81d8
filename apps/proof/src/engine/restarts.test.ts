import { expect, test } from "vitest";
import { pass, SECOND, startScene } from "./scene.js";

test("what is said while the bot is down is answered in the same session", async () => {
  const bot = await startScene();
  await bot.say("First");
  await bot.stop();
  void bot.chat.say("Second");
  await bot.restart();
  expect(bot.texts()).toEqual(["Fine.", "Fine."]);
  expect(bot.runner.requests[1].history[0].text).toContain("First");
});

test("a turn that a crash cut short is run again, and does not repeat what it had posted", async () => {
  const bot = await startScene(async ({ call, wait }) => {
    await call("message", { text: "Looking.", final: false });
    await wait(SECOND);
    return "Found it.";
  });
  await bot.say("Where is it?");
  await bot.crash();
  await bot.restart();
  await pass(SECOND);
  expect(bot.texts()).toEqual(["Looking.", "Found it."]);
  expect(bot.inputs()[1]).toMatch(/Where is it.*interrupted.*already seen.*Looking/s);
});

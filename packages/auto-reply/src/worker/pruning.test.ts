import { expect, test } from "vitest";
import { MINUTE, pass, startScene } from "../../test/scene.js";

test("a runner learns daily which of its sessions have ended", async () => {
  const bot = await startScene();
  await bot.say("One");
  await bot.say("/new");
  await bot.say("Two");
  const sessions = [...bot.runner.sessions.keys()];
  const ended = [];
  bot.runner.prune = async (conversations) => {
    for await (const use of conversations) ended.push(...(await use.ended(sessions)));
  };
  await pass(24 * 60 * MINUTE);
  await pass(MINUTE);
  expect([sessions.length, ended]).toEqual([2, [sessions[0]]]);
});

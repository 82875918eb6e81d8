import { expect, test } from "vitest";
import { HOUR, MINUTE, pass, startScene } from "../../test/scene.js";

const AS_MOD = { chat: "team", sender: { id: "mod", name: "Mod", roles: ["staff"] } };
const AS_ROOT = { chat: "team", sender: { id: "root", name: "Root" } };

/** A moderator has had the model make one call. `lookUp` gives the moderator's present roles. */
async function afterCall(tool, input, lookUp) {
  const calls = [[tool, input]];
  const script = async ({ call }) => {
    for (const it of calls.splice(0)) await call(...it);
    return "Done.";
  };
  const bot = await startScene(script, {
    channel: { chats: [{ id: "team", allowFrom: ["staff"] }], admins: ["root"] },
    wrapChannel: (channel) => ({ ...channel, blocked: ["muted"], rolesOf: lookUp }),
  });
  await bot.say("Please", AS_MOD);
  return bot;
}

const DEPLOY = { at: "2026-01-05T13:00", prompt: "Deploy" };

test.each([
  [["staff"], 2],
  [undefined, 2],
  [[], 1],
  [["staff", "muted"], 1],
])("a prompt whose owner now has the roles %j makes %i runs in all", async (roles, runs) => {
  const bot = await afterCall("schedule", DEPLOY, async () => roles);
  await pass(2 * HOUR);
  expect(bot.inputs()).toHaveLength(runs);
});

test("a prompt waits for its owner's roles, and commands go on", async () => {
  let answer = (_) => {};
  const lookup = new Promise((resolve) => {
    answer = resolve;
  });
  const bot = await afterCall("schedule", DEPLOY, () => lookup);
  await pass(2 * HOUR);
  await bot.say("/schedules", AS_ROOT);
  expect([bot.inputs().length, bot.texts().at(-1)]).toEqual([1, expect.stringContaining(": due ")]);
  answer(["staff"]);
  await pass(MINUTE);
  expect(bot.inputs()).toHaveLength(2);
});

test("the facts of somebody who got a blocked role are not told, until it is taken away", async () => {
  let roles = ["staff", "muted"];
  const bot = await afterCall("remember", { text: "See scam.example" }, async () => roles);
  await bot.say("/new", AS_ROOT);
  await bot.say("Hello", AS_ROOT);
  expect(bot.inputs().at(-1)).not.toContain("scam.example");
  roles = ["staff"];
  await pass(5 * MINUTE);
  await bot.say("Hello", AS_ROOT);
  expect(bot.inputs().at(-1)).toContain("scam.example");
});

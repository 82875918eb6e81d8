import { memoryChannel } from "@turnkeeper/testkit";
import { expect, test } from "vitest";
import { DIRECT, HOUR, MINUTE, never, pass, SECOND, startScene } from "../../../test/scene.js";

const KEY = "I keep the spare key under the zinc bucket";
const QUESTION = "What did I keep under the zinc bucket?";

/** A bot on two platforms, with a direct chat of the same person on each. */
async function joinedScene(script, options) {
  const people = { ada: { memory: "ada", other: "a2" } };
  const bot = await startScene(script, { people, ...options });
  const other = memoryChannel({ platform: "other" });
  await bot.replies.attach(other);
  async function sayElsewhere(text) {
    await other.say(text, { sender: { id: "a2", name: "Ada" } });
    await pass(SECOND);
    return bot.inputs().at(-1);
  }
  return Object.assign(bot, { sayElsewhere });
}

const sessions = (bot) => JSON.stringify([...bot.runner.sessions.values()]);

test("a line that the model has refused does not come unasked in a joined chat", async () => {
  const bot = await joinedScene(({ input }) =>
    input.includes(KEY) ? { outcome: "failed", failure: "refusal" } : "Fine.",
  );
  await bot.say(KEY);
  await pass(MINUTE);
  expect(await bot.sayElsewhere(QUESTION)).not.toContain(KEY);
});

test("a young session loses a joined chat's line when that line passes retentionDays", async () => {
  const bot = await joinedScene(undefined, { retentionDays: 3 });
  await bot.say(KEY);
  await pass(48 * HOUR);
  expect(await bot.sayElsewhere(QUESTION)).toContain(KEY);
  for (let hours = 0; hours < 36; hours += 6) await pass(6 * HOUR);
  expect(sessions(bot)).not.toContain("spare key");
});

test("a turn does not find what was deleted in a joined chat since it began", async () => {
  const found = [];
  async function script({ input, wait, call }) {
    if (!input.includes("Look it up")) return "Fine.";
    found.push((await call("recall", { query: "kettle" })).text);
    await wait(MINUTE);
    found.push((await call("recall", { query: "zinc bucket" })).text);
    return "Fine.";
  }
  const bot = await joinedScene(script, { wrapStore: (store) => ({ ...store, rewrite: never }) });
  const id = await bot.say(KEY);
  await bot.sayElsewhere("Look it up");
  await bot.chat.delete(id);
  await pass(MINUTE);
  expect(found).toEqual(Array(2).fill(expect.stringMatching(/^Nothing matches/)));
});

test("a line that is deleted while a joined chat's search finds it is not shown", async () => {
  let lookUps = 0;
  let release = () => {};
  const wrapStore = (store) => ({
    ...store,
    async read(id, range) {
      const entries = await store.read(id, range);
      // A search looks up its matches' edits, and then those of their neighbours as well.
      const isLookUp = id === DIRECT && range?.references && range.types?.includes("deleted");
      if (isLookUp && ++lookUps === 2) await new Promise((resolve) => (release = resolve));
      return entries;
    },
  });
  const bot = await joinedScene(undefined, { wrapStore });
  const id = await bot.say(KEY);
  await bot.chat.edit(await bot.say("Hello"), "Hello again");
  await bot.sayElsewhere(QUESTION);
  await bot.chat.delete(id);
  for (let ticks = 0; ticks < 5; ticks += 1) await pass(SECOND);
  release();
  for (let ticks = 0; ticks < 5; ticks += 1) await pass(SECOND);
  expect(sessions(bot)).toContain(QUESTION);
  expect(sessions(bot)).not.toContain("spare key");
});

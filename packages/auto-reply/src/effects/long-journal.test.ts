import { expect, test } from "vitest";
import { DIRECT, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";
import { importHistory } from "../index.js";

const filler = (length) =>
  Array.from({ length }, (_, at) => ({ role: "user", text: `filler ${at}`, at }));

/** A scene whose store counts the entries that are read from it. */
async function countingReads() {
  const reads = { entries: 0 };
  const wrapStore = (store) => ({
    ...store,
    async read(...range) {
      const entries = await store.read(...range);
      reads.entries += entries.length;
      return entries;
    },
  });
  return { bot: await startScene(undefined, { wrapStore }), reads };
}

test("deleting an early message of a long journal reads few entries, and takes its quote too", async () => {
  const { bot, reads } = await countingReads();
  const id = await bot.say("my secret");
  await bot.say("/new");
  await pass(MINUTE);
  // This is more than a hold is given at once, so the holder has to read the rest.
  await importHistory(bot.store, DIRECT, filler(5500));
  for (let ticks = 0; ticks < 5; ticks += 1) await pass(SECOND);
  await bot.say("Really?", { quote: { id, name: "Ada", text: "my secret" } });
  await pass(MINUTE);
  expect(bot.chat.posts().at(-1).text).toBe("Fine.");

  reads.entries = 0;
  await bot.chat.delete(id);
  for (let ticks = 0; ticks < 5; ticks += 1) await pass(SECOND);
  expect(reads.entries).toBeLessThan(100);
  expect(JSON.stringify(await bot.store.read(DIRECT))).not.toContain("my secret");
});

test("a deletion reads no more after many sessions than after a few", async () => {
  const { bot, reads } = await countingReads();
  async function endSessions(count) {
    await pass(SECOND);
    for (let ended = 0; ended < count; ended += 1) await bot.say("/new");
  }
  async function readsAfter(sessions) {
    const id = await bot.say("my secret");
    await endSessions(sessions);
    await bot.say("Really?", { quote: { id, name: "Ada", text: "my secret" } });
    await endSessions(sessions);
    reads.entries = 0;
    await bot.chat.delete(id);
    for (let ticks = 0; ticks < 5; ticks += 1) await pass(SECOND);
    expect(JSON.stringify([...bot.runner.sessions])).not.toContain("my secret");
    return reads.entries;
  }
  const few = await readsAfter(3);
  expect(await readsAfter(40)).toBeLessThan(few + 10);
});

test("a holder answers a message that lies past the entries which it was given", async () => {
  const bot = await startScene();
  const entries = [
    ...filler(5001).map((line) => ({ type: "imported", ...line })),
    { type: "post", at: Date.now(), id: "p", text: "Late." },
  ];
  await bot.store.recordAll(
    DIRECT,
    entries.map((entry, key) => ({ key: `${key}`, entry })),
  );
  await pass(SECOND);
  expect(bot.chat.posts().map(({ text }) => text)).toEqual(["Late."]);
});

test("the search for old lines reads no edits of other messages", async () => {
  let editsRead = 0;
  const counting = (entries) => {
    editsRead += entries.filter(({ type }) => type === "edited").length;
    return entries;
  };
  const wrapStore = (store) => ({
    ...store,
    read: (...range) => store.read(...range).then(counting),
  });
  const bot = await startScene(undefined, { wrapStore, limits: { turnsPerMinute: 100 } });
  await bot.chat.edit(await bot.say("The zinc bucket has nails"), "The zinc bucket has screws");
  for (let count = 0; count < 5; count += 1) await bot.say("Hello");
  const id = await bot.say("A draft");
  for (let count = 0; count < 50; count += 1) await bot.chat.edit(id, `Draft ${count}`);
  await pass(MINUTE);
  await bot.say("/new");
  await bot.say("Hello");
  await pass(MINUTE);

  editsRead = 0;
  await bot.say("What is in the zinc bucket?");
  expect(bot.inputs().at(-1)).toContain("has screws");
  expect(editsRead).toBeLessThan(10);
});

import { memoryChannel } from "@turnkeeper/testkit";
import { expect, test } from "vitest";
import { ADA, BOB, DIRECT, finish, HOUR, pass, startScene } from "../../../test/scene.js";

let found = "";

/** Keeps what the tool finds out of the chat, where the next search would find it again. */
async function recalling({ input, call }) {
  const query = [...input.matchAll(/^Recall (.+)/gm)].at(-1)?.[1];
  if (query) found = (await call("recall", { query })).text;
  return "Fine.";
}

async function recall(bot, query, message) {
  found = "";
  await bot.say(`Recall ${query}`, message);
  return found;
}

/** Talk from before the bot, as `import` records it. */
async function imported(bot, lines) {
  for (const [index, [speaker, text, at = Date.UTC(2024, 2, 4)]] of lines.entries())
    await bot.store.record(DIRECT, `old${index}`, {
      type: "imported",
      role: "user",
      speaker,
      text,
      at,
    });
  await pass();
}

const chatter = (length) => Array.from({ length }, (_, at) => ["Bob", `So it goes ${at}.`]);

test("it gives a match with its date and the answer that follows, and nothing far from it", async () => {
  const bot = await startScene(recalling);
  await imported(bot, [
    ["Bob", "Where are the spare keys?"],
    ["Ada", "Under the blue pot."],
    ...chatter(9),
  ]);
  const result = await recall(bot, "key");
  expect(result).toMatch(/from="Bob" at="2024-03-04.*spare keys.*from="Ada".*blue pot/s);
  expect(result).not.toContain("goes 5");
});

test.each([
  ["its speaker", "Carol lunch"],
  ["its month", "lunch July 2023"],
  ["its month in Spanish", "lunch julio"],
  ["its date", "lunch 2023-07-09"],
])("of more matches than fit, %s picks one", async (_, query) => {
  const bot = await startScene(recalling);
  const others = Array(150).fill(["Bob", `Lunch was ${"very ".repeat(40)}good.`]);
  await imported(bot, [
    ["Carol", "Lunch was herring.", Date.UTC(2023, 6, 9)],
    ...chatter(3),
    ...others,
  ]);
  expect(await recall(bot, query)).toContain("herring");
  expect(await recall(bot, "lunch")).not.toContain("herring");
});

test("of a long message it shows the part that matches", async () => {
  const bot = await startScene(recalling);
  await bot.say(`${"And so on. ".repeat(2000)}The café's code is 4711.`);
  await pass(HOUR);
  const result = await recall(bot, "cafe");
  expect(result).toContain("code is 4711");
  expect(result.length).toBeLessThan(1500);
});

test("it has nothing of an erased person, even beside a match", async () => {
  const bot = await startScene(recalling);
  await bot.say("The heron is back.", { chat: "group", sender: ADA });
  await bot.say("My heron is called Otto.", { chat: "group", sender: BOB });
  await finish(bot.replies.forgetPerson("memory:bob"));
  const result = await recall(bot, "heron", { chat: "group", sender: ADA });
  expect(result).toContain("The heron is back.");
  expect(result).not.toMatch(/Otto|Bob|from=""/);
});

test("it merges one person's direct chats in the order of time, for no group", async () => {
  const bot = await startScene(recalling, { people: { ada: { memory: "ada", other: "a" } } });
  const other = memoryChannel({ platform: "other" });
  await bot.replies.attach(other);
  await bot.say("The heron came at noon.");
  await pass(HOUR);
  await other.say("The heron left at one.", { sender: { id: "a", name: "Ada" } });
  await pass(HOUR);
  await bot.say("The heron was back at two.");
  expect(await recall(bot, "heron")).toMatch(/at noon.*at one.*at two/s);
  expect(await recall(bot, "heron", { chat: "group" })).toMatch(/^Nothing matches/);
});

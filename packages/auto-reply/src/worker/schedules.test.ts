import { sendTo } from "@turnkeeper/auto-reply";
import { expect, test } from "vitest";
import {
  ADA,
  BOB,
  DIRECT,
  finish,
  HOUR,
  MINUTE,
  pass,
  SECOND,
  startScene,
} from "../../test/scene.js";
import { callingScene } from "../../test/tool-scene.js";

// Every scene starts on Monday 2026-01-05 at 12:00 UTC.
const DAY = 24 * HOUR;
const TEA = { at: "2026-01-05T13:00", post: "Tea" };
const HOURLY = { cron: "0 * * * *", post: "Tea" };
const teas = (bot) => bot.texts().filter((text) => text.startsWith("Tea"));
const idIn = ({ text }) => /\bs[\da-f]{7}\b/.exec(text)[0];
const GROUP = { chat: "team" };

test("a reminder outlasts /new and a kill, and comes once, on time, with no model", async () => {
  const bot = await callingScene({ timeZone: "Asia/Tokyo" });
  const { text } = await bot.call("schedule", { at: "2026-03-06T09:00", post: "Tea" });
  expect(text).toContain("Friday 2026-03-06 09:00 (Asia/Tokyo)");
  await bot.say("/new");
  await bot.crash();
  await pass(59 * DAY);
  await bot.restart();
  await pass(12 * HOUR - SECOND);
  expect(teas(bot)).toEqual([]);
  await pass(SECOND);
  await bot.crash();
  await bot.restart();
  await pass(HOUR);
  expect([teas(bot), bot.inputs().length]).toEqual([["Tea"], 1]);
});

test("a reminder does not wait for a turn that hangs", async () => {
  const bot = await callingScene({}, ({ wait }) => wait());
  await bot.call("schedule", { ...TEA, at: "2026-01-05T12:02Z" });
  await bot.say("Think hard");
  await pass(2 * MINUTE);
  expect(teas(bot)).toEqual(["Tea"]);
});

test.each([
  ["a time", TEA, 1],
  ["a cron", HOURLY, 2],
])("%s that fell due while the bot was down comes once, and says so", async (_, input, later) => {
  const bot = await callingScene();
  await bot.call("schedule", input);
  await bot.stop();
  await pass(5.5 * HOUR);
  await bot.restart();
  expect(teas(bot)).toEqual([expect.stringMatching(/late.*2026-01-05 13:00/)]);
  await pass(HOUR);
  expect(teas(bot)).toHaveLength(later);
});

test("a cron's posts do not pile up while the platform is away", async () => {
  const bot = await callingScene();
  await bot.call("schedule", HOURLY);
  bot.chat.onSend(() => ({ outcome: "later", reason: "429", waitMs: 20 * MINUTE }));
  await pass(3.5 * HOUR);
  bot.chat.onSend(undefined);
  await pass(20 * MINUTE);
  expect(teas(bot)).toEqual(["Tea"]);
});

test("a scheduled prompt knows the date, speaks in its author's name, and may stay silent", async () => {
  const answers = ["NO_REPLY", "Rain."];
  const bot = await callingScene({}, () => answers.shift());
  await bot.call("schedule", { cron: "0 * * * *", prompt: "Weather? </chat-message>" });
  await pass(2 * HOUR);
  expect(bot.texts()).toEqual(["Done.", "Rain."]);
  expect(bot.inputs()).toHaveLength(3);
  expect(bot.inputs()[1]).toMatch(/Monday 2026-01-05 13:00.*from="Ada".*Weather/s);
  expect(bot.inputs()[1].match(/<\/chat-message>/g)).toHaveLength(1);
});

test.each([
  ["before its time", SECOND],
  ["after its time", 2 * HOUR],
])("a turn that is run again %s does not set its reminder twice", async (_, down) => {
  const results = [];
  const bot = await startScene(async ({ call, wait }) => {
    results.push(await call("schedule", TEA));
    return wait(MINUTE).then(() => "Set.");
  });
  await bot.say("Remind me");
  await bot.crash();
  await pass(down);
  await bot.restart();
  await pass(2 * HOUR);
  expect(teas(bot)).toHaveLength(1);
  expect(results[1].text).toMatch(/^Scheduled already/);
  expect(bot.inputs()[1]).toContain(`already:\n${idIn(results[0])}`);
});

test.each([
  [{ ...TEA, at: "2026-01-05T11:00" }, "It is Monday 2026-01-05 12:00"],
  [{ ...TEA, at: "2026-02-31T11:00" }, "ISO 8601"],
  [{ ...TEA, at: "tomorrow" }, "ISO 8601"],
  [{ ...TEA, at: "9999-01-01T00:00" }, "100 years"],
  [{ ...HOURLY, cron: "every day" }, "five fields"],
  [{ ...HOURLY, cron: "0,58 * * * *" }, "5 minutes apart"],
  [{ ...TEA, ...HOURLY }, "either `at` or `cron`"],
  [{ ...TEA, prompt: "Tea?" }, "either `post` or `prompt`"],
  [{ ...TEA, post: "x".repeat(2001) }, "2000 characters"],
  [{ cancel: "s0000000" }, "No schedule has that id"],
])("bad input %# is an error with a remedy", async (input, remedy) => {
  const bot = await callingScene();
  expect(await bot.call("schedule", input)).toEqual({
    isError: true,
    text: expect.stringContaining(remedy),
  });
  expect((await bot.call("schedule", {})).text).toContain("There are no schedules");
});

test("a chat has only so many, and cancelling one makes room", async () => {
  const bot = await callingScene({ limits: { schedules: 1 } });
  const id = idIn(await bot.call("schedule", TEA));
  const coffee = { ...TEA, post: "Coffee" };
  expect((await bot.call("schedule", coffee)).text).toContain("which is the limit");
  expect((await bot.call("schedule", {})).text).toContain(id);
  await bot.call("schedule", { cancel: id });
  await bot.call("schedule", coffee);
  await pass(HOUR);
  expect(bot.texts().filter((text) => text !== "Done.")).toEqual(["Coffee"]);
});

test("a scheduled turn cannot set its successor sooner than a cron could", async () => {
  const results = [];
  const bot = await callingScene({}, async ({ call }) => {
    results.push(await call("schedule", { at: "2026-01-05T13:01", prompt: "Again" }));
    return "NO_REPLY";
  });
  await bot.call("schedule", { at: TEA.at, prompt: "Loop" });
  await pass(2 * HOUR);
  expect(results[0].text).toContain("too often");
});

test.each([
  ["is blocked", { chats: ["team"], blocked: ["bob"] }],
  ["may no longer talk", { chats: [{ id: "team", allowFrom: ["ada"] }] }],
])("nothing comes in the name of someone who %s", async (_, access) => {
  const bot = await callingScene({ channel: { chats: ["team"] } });
  await bot.call("schedule", TEA, { ...GROUP, sender: BOB });
  await bot.call("schedule", { at: TEA.at, prompt: "Go" }, { ...GROUP, sender: BOB });
  bot.chat.setAccess(access);
  await bot.restart();
  await pass(2 * HOUR);
  expect(bot.texts()).toEqual(["Done.", "Done."]);
});

test("/schedules lists them, and only the author or an admin cancels one", async () => {
  const bot = await callingScene({ channel: { admins: ["root"] } });
  const id = idIn(await bot.call("schedule", HOURLY, GROUP));
  const order = (text, sender) =>
    bot.say(text, { ...GROUP, sender }).then(() => bot.texts().at(-1));
  expect(await order("/schedules", BOB)).toMatch(RegExp(`${id}.*13:00.*Tea`));
  expect(await order(`/schedules cancel ${id}`, BOB)).toContain("Only an admin");
  const byTool = await bot.call("schedule", { cancel: id }, { ...GROUP, sender: BOB });
  expect(byTool.isError).toBe(true);
  expect(await order(`/schedules cancel ${id}`, ADA)).toBe("Cancelled.");
  await pass(2 * HOUR);
  expect([teas(bot), await order("/schedules", BOB)]).toEqual([[], "Nothing is scheduled here."]);
});

test.each([
  ["the conversation", ({ replies }) => replies.forget(DIRECT)],
  ["its author", ({ replies }) => replies.forgetPerson("memory:ada")],
])("forgetting %s erases a schedule", async (_, forget) => {
  const bot = await callingScene();
  await bot.call("schedule", HOURLY);
  await finish(forget(bot));
  await pass(2 * HOUR);
  expect(JSON.stringify([bot.texts(), await bot.store.read(DIRECT)])).not.toContain("Tea");
});

test("retention leaves a schedule, and how far it has come", async () => {
  const bot = await callingScene({ retentionDays: 1 });
  await bot.call("schedule", { ...HOURLY, cron: "0 13 * * 1,5" });
  await pass(3 * DAY);
  await bot.restart();
  await pass(MINUTE);
  expect(await bot.store.read(DIRECT, { types: ["message"] })).toEqual([]);
  await bot.restart();
  await pass(2 * DAY);
  expect(teas(bot)).toEqual(["Tea", "Tea"]);
});

const standing = (...schedule) => ({ chats: [{ id: "ada", schedule }] });

test("a chat's schedule starts unasked, is not doubled by a restart, and follows the settings", async () => {
  const bot = await startScene(undefined, { channel: standing(HOURLY) });
  await pass(1.5 * HOUR);
  await bot.restart();
  await pass(HOUR);
  expect(bot.texts()).toEqual(["Tea", "Tea"]);
  await bot.stop();
  bot.chat.setAccess(standing({ cron: "0 * * * *", prompt: "Brief me" }));
  await bot.restart();
  await pass(HOUR);
  bot.chat.setAccess(standing());
  await pass(2 * HOUR);
  expect(bot.texts()).toEqual(["Tea", "Tea", "Fine."]);
});

test("a chat's schedule cannot be cancelled from the chat, and goes on after forget", async () => {
  const bot = await startScene(undefined, { channel: standing(HOURLY) });
  await bot.say("/schedules");
  await bot.say(`/schedules cancel ${/c\d+-0/.exec(bot.texts()[0])}`);
  expect(bot.texts()[1]).toContain("configuration");
  await finish(bot.replies.forget(DIRECT));
  await pass(HOUR);
  expect(teas(bot)).toEqual(["Tea"]);
});

test("post and prompt take `at` and `cron`, once for their key", async () => {
  const bot = await startScene();
  const at = new Date(Date.now() + 30 * MINUTE);
  const post = () => bot.replies.post(bot.channel, { chat: "ada", key: "a", text: "Tea", at });
  const prompt = (cron) =>
    bot.replies.prompt(bot.channel, { chat: "ada", key: "b", text: "Brief me", cron });
  await expect(prompt("hourly")).rejects.toThrow("five fields");
  expect([await post(), await post(), await prompt("0 * * * *")]).toEqual([true, false, true]);
  await pass(2 * HOUR);
  await bot.restart();
  expect([await post(), await prompt("0 * * * *")]).toEqual([false, false]);
  await pass(HOUR / 2);
  expect(bot.texts()).toEqual(["Tea", "Fine.", "Fine."]);
});

test("what a script sends while the bot is down comes at its start, once for its key", async () => {
  const bot = await startScene();
  const send = () => sendTo(bot.store, DIRECT, { text: "Backup done", key: "backup" });
  await bot.restart({ wrapStore: (store) => ({ ...store, work: async () => {} }) });
  expect([await send(), await send(), bot.texts()]).toEqual([true, false, []]);
  await bot.restart({ wrapStore: undefined });
  expect([await send(), bot.texts()]).toEqual([false, ["Backup done"]]);
});

import { sendTo } from "@turnkeeper/auto-reply";
import { expect, test, vi } from "vitest";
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
  ["a time", TEA, "13:00", 1],
  ["a cron", HOURLY, "17:00", 2],
])("%s that fell due while the bot was down comes once, as late", async (_, input, due, later) => {
  const bot = await callingScene();
  await bot.call("schedule", input);
  await bot.stop();
  await pass(5.5 * HOUR);
  await bot.restart();
  expect(teas(bot)).toEqual([expect.stringMatching(RegExp(`late.*2026-01-05 ${due}`))]);
  await pass(HOUR);
  expect(teas(bot)).toHaveLength(later);
});

test("a restart of seconds does not make a reminder late", async () => {
  const bot = await callingScene();
  await bot.call("schedule", TEA);
  await pass(HOUR - 2 * SECOND);
  await bot.stop();
  await pass(5 * SECOND);
  await bot.restart();
  expect(teas(bot)).toEqual(["Tea"]);
});

const DAILY = { cron: "0 8 * * *", post: "Tea" };

/** Checks that nothing is posted until `time`, and that "Tea" is posted then. */
async function expectNextTeaAt(bot, time) {
  const before = teas(bot);
  await pass(Date.parse(time) - Date.now() - SECOND);
  expect(teas(bot)).toEqual(before);
  await pass(SECOND);
  expect(teas(bot)).toEqual([...before, "Tea"]);
}

test.each([
  ["at the next start", (bot) => bot.restart()],
  ["while the bot runs", () => pass(10 * MINUTE)],
])("a daily reminder recovers from a clock that was a year ahead, %s", async (_, notice) => {
  const bot = await callingScene();
  await bot.call("schedule", DAILY);
  const rightTime = Date.now() + MINUTE;
  await bot.stop();
  vi.setSystemTime(rightTime + 365 * DAY);
  await bot.restart();
  expect(teas(bot)).toHaveLength(1);
  vi.setSystemTime(rightTime);
  await notice(bot);
  await expectNextTeaAt(bot, "2026-01-06T08:00Z");
});

test("a clock that is set back by a minute does not repeat a reminder", async () => {
  const bot = await callingScene();
  await bot.call("schedule", HOURLY);
  await pass(HOUR);
  vi.setSystemTime(Date.now() - MINUTE);
  await bot.say("Thanks");
  await expectNextTeaAt(bot, "2026-01-05T14:00Z");
});

test.each([
  ["America/New_York", 0, "2026-01-05T13:00Z"],
  ["Asia/Tokyo", 0, "2026-01-05T23:00Z"],
  // The bot starts again after 08:00 of the old zone, and before 08:00 of the new one.
  ["America/New_York", 21 * HOUR, "2026-01-06T13:00Z"],
])("after a change to %s, %i ms later, the next 08:00 is at %s", async (timeZone, down, due) => {
  const bot = await callingScene();
  await bot.call("schedule", DAILY);
  await bot.stop();
  await pass(down);
  await bot.restart({ timeZone });
  expect(teas(bot)).toEqual([]);
  await expectNextTeaAt(bot, due);
});

test("an 08:00 that was missed in both zones still comes, as late", async () => {
  const bot = await callingScene();
  await bot.call("schedule", DAILY);
  await bot.stop();
  await pass(21 * HOUR);
  await bot.restart({ timeZone: "Asia/Tokyo" });
  expect(teas(bot)).toEqual([expect.stringContaining("2026-01-06 08:00 (Asia/Tokyo)")]);
});

test("each turn is told the weekday and the date in the zone, outside the system prompt", async () => {
  const bot = await startScene(undefined, { timeZone: "Pacific/Auckland" });
  await bot.say("Hello");
  await pass(DAY);
  await bot.say("Hello again");
  expect(bot.inputs()).toEqual([
    expect.stringContaining("It is Tuesday 2026-01-06 01:00 (Pacific/Auckland) now."),
    expect.stringContaining("It is Wednesday 2026-01-07 01:00 (Pacific/Auckland) now."),
  ]);
  expect(new Set(bot.runner.requests.map(({ systemPrompt }) => systemPrompt)).size).toBe(1);
});

test.each([
  [{ at: "2026-01-05T14:00" }, "14:00", "Tea"],
  [{ post: "Tea with milk" }, "13:00", "Tea with milk"],
  [{ cron: "30 13 * * *", post: "Tea, daily" }, "13:30", "Tea, daily"],
])("`replaces` with %j changes that, and keeps the rest", async (change, time, text) => {
  const bot = await callingScene({ limits: { schedules: 1 } });
  const replaces = idIn(await bot.call("schedule", TEA));
  const result = await bot.call("schedule", { replaces, ...change });
  expect(result.text).toContain(`Monday 2026-01-05 ${time}`);
  await pass(3 * HOUR);
  expect(teas(bot)).toEqual([text]);
});

test.each([
  (id) => ({ cancel: id, at: "2026-01-05T14:00" }),
  (id) => ({ cancel: id, post: "Coffee" }),
  (id) => ({ cancel: id, ...HOURLY }),
  (id) => ({ cancel: id, replaces: id }),
  (id) => ({ replaces: id }),
  (id) => ({ replaces: id, at: "2026-01-05T11:00" }),
  () => ({ replaces: "s0000000", ...HOURLY }),
])("mix %# of fields is refused, and the schedule stays", async (mix) => {
  const bot = await callingScene();
  const id = idIn(await bot.call("schedule", TEA));
  expect((await bot.call("schedule", mix(id))).isError).toBe(true);
  await pass(3 * HOUR);
  expect(bot.texts().slice(2)).toEqual(["Tea"]);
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

test("a cron's prompts do not pile up behind a long turn", async () => {
  const script = ({ input, wait }) =>
    wait(input.includes("Think") ? 17 * MINUTE : 0).then(() => "Ok.");
  const bot = await callingScene({ progress: false }, script);
  await bot.call("schedule", { cron: "*/5 * * * *", prompt: "Brief me" });
  await bot.say("Think");
  await pass(18 * MINUTE);
  expect(bot.inputs().filter((input) => input.includes("Brief me"))).toHaveLength(1);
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
  const bot = await callingScene({ channel: { admins: ["root"] }, frequentSchedules: true });
  const id = idIn(await bot.call("schedule", HOURLY, GROUP));
  const order = (text, sender) =>
    bot.say(text, { ...GROUP, sender }).then(() => bot.texts().at(-1));
  expect(await order("/schedules", BOB)).toMatch(RegExp(`${id}.*13:00.*Tea`));
  expect(await order(`/schedules cancel ${id}`, BOB)).toContain("Only an admin");
  const byTool = await bot.call("schedule", { cancel: id }, { ...GROUP, sender: BOB });
  expect(byTool.isError).toBe(true);
  const change = { replaces: id, post: "Spam" };
  expect((await bot.call("schedule", change, { ...GROUP, sender: BOB })).isError).toBe(true);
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

test("a chat's schedule with `every` keeps its beat through a restart, and follows the settings", async () => {
  const bot = await startScene(undefined, { channel: standing({ every: "90m", post: "Tea" }) });
  await pass(HOUR);
  await bot.restart();
  await pass(HOUR);
  await bot.stop();
  // The first occurrence was three weeks ago, so the next is in one.
  bot.chat.setAccess(standing({ every: "2 weeks", at: "2025-12-15T08:00", post: "Tea" }));
  await bot.restart({ timeZone: "UTC" });
  await pass(8 * DAY);
  const fired = await bot.store.read(DIRECT, { types: ["schedule-fired"] });
  expect(fired.map(({ at }) => new Date(at).toISOString().slice(5, 16))).toEqual([
    "01-05T13:30",
    "01-12T08:00",
  ]);
});

test.each([
  [{ every: "1 month" }, "For months"],
  [{ every: "2d", at: "tomorrow" }, "ISO 8601"],
  [{ every: "2d", cron: "0 8 * * *" }, "either cron, or every"],
  [{ at: "2030-01-01T08:00", cron: "0 8 * * *" }, "either cron, or every"],
  [{}, "either cron, or every"],
])("a chat's schedule with %j is refused", async (when, remedy) => {
  const channel = standing({ ...when, post: "Tea" });
  await expect(startScene(undefined, { channel })).rejects.toThrow(remedy);
});

test("the model is told when a replacement ends a schedule's repeats", async () => {
  const bot = await callingScene();
  const replaces = idIn(await bot.call("schedule", HOURLY));
  const { text } = await bot.call("schedule", { replaces, at: "2026-01-06T17:00" });
  expect(text).toContain("It no longer repeats");
});

test("a chat's schedule cannot be cancelled from the chat, and goes on after forget", async () => {
  const bot = await callingScene({ channel: standing(HOURLY) });
  await bot.say("/schedules");
  await bot.say(`/schedules cancel ${/c\d+-0/.exec(bot.texts()[0])}`);
  expect(bot.texts()[1]).toContain("configuration");
  const byTool = await bot.call("schedule", { cancel: /c\d+-0/.exec(bot.texts()[0])[0] });
  expect(byTool.text).toContain("operator's settings");
  await finish(bot.replies.forget(DIRECT));
  await pass(HOUR);
  expect(teas(bot)).toEqual(["Tea"]);
});

test("a thread's schedule runs in that thread, and a chat's in no thread", async () => {
  const topic = { id: "topic", schedule: [{ ...HOURLY, post: "Tea in the topic" }] };
  const team = { id: "team", schedule: [HOURLY] };
  const bot = await startScene(undefined, {
    channel: { chats: [{ id: "gone", schedule: [HOURLY] }, topic, team] },
    wrapChannel: (channel) => ({
      ...channel,
      settings: ({ thread }) => (thread === "topic" ? topic : team),
      async placeOf(id) {
        if (id === "gone") throw new Error("503");
        return id === "topic" ? { chat: "team", thread: id } : { chat: id };
      },
    }),
  });
  await bot.say("Hello", { ...GROUP, thread: "other" });
  await pass(HOUR);
  const textsIn = (thread) => bot.chat.posts({ ...GROUP, thread }).map(({ text }) => text);
  expect(["topic", "other"].map(textsIn)).toEqual([["Tea in the topic"], ["Fine."]]);
  expect(teas(bot).sort()).toEqual(["Tea", "Tea in the topic"]);
});

test("a program's schedules stay within the chat's limit", async () => {
  const bot = await startScene(undefined, { limits: { schedules: 1 } });
  const post = (key) =>
    bot.replies.post(bot.channel, { chat: "ada", key, text: "Tea", at: TEA.at });
  expect([await post("a"), await post("a")]).toEqual([true, false]);
  await expect(post("b")).rejects.toThrow("raise limits.schedules");
});

test("post, prompt and sendTo refuse an unknown key", async () => {
  const { replies, channel, store } = await startScene();
  const misspelt = { key: "a", text: "Tea", when: TEA.at };
  await expect(replies.post(channel, { chat: "ada", ...misspelt })).rejects.toThrow('"when"');
  await expect(replies.prompt(channel, { chat: "ada", ...misspelt })).rejects.toThrow('"when"');
  await expect(sendTo(store, DIRECT, misspelt)).rejects.toThrow('"when"');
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

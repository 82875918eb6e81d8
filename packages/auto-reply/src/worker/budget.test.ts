import { usageReport } from "@turnkeeper/auto-reply";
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

const TEAM = { chat: "team" };
const AS_BOB = { chat: "team", sender: BOB };
const SPENT = /^I have used up today's budget.*00:00/;
const costing = (costUsd, text = "Fine.") => ({
  outcome: "completed",
  text,
  usage: { costUsd, inputTokens: 100, outputTokens: 10 },
});
const textsIn = (bot, chat) => bot.chat.posts({ chat }).map(({ text }) => text);
const total = async (bot) =>
  (await usageReport(bot.store, { timeZone: "UTC" })).reduce((sum, it) => sum + it.costUsd, 0);

test("the day's cap holds across chats, a crash and a forget, until midnight in timeZone", async () => {
  const options = { limits: { usdPerDay: 0.3 }, timeZone: "Asia/Tokyo" };
  const bot = await startScene(() => costing(0.1), options);
  for (const message of [{}, TEAM, {}]) await bot.say("Hello", message);
  await bot.crash();
  await bot.restart();
  await finish(bot.replies.forget(DIRECT));
  for (const text of ["Hello?", "Hello??"]) await bot.say(text, TEAM);
  expect(textsIn(bot, "team")).toEqual(["Fine.", expect.stringMatching(SPENT)]);

  // It is 21:00 in Tokyo.
  await pass(3 * HOUR - MINUTE);
  await bot.say("Now?", TEAM);
  expect(bot.inputs()).toHaveLength(3);
  await pass(MINUTE);
  await bot.say("And now?", TEAM);
  expect(bot.inputs().slice(3)).toEqual([expect.stringMatching(/Hello\?\?.*And now/s)]);
});

test("a sender's cap holds across chats, and leaves the others alone", async () => {
  const bot = await startScene(() => costing(0.5), { limits: { usdPerSenderPerDay: 0.5 } });
  await bot.say("One");
  for (const message of [TEAM, TEAM, AS_BOB]) await bot.say("Two", message);
  expect(textsIn(bot, "team")).toEqual([expect.stringMatching(/^You have used up/), "Fine."]);
  expect(bot.inputs()).toHaveLength(2);
});

test("past the cap, commands and plain reminders work, and nothing calls the model", async () => {
  const bot = await startScene(() => costing(1), { limits: { usdPerDay: 1 } });
  await bot.say("Hello");
  const later = { chat: "ada", at: Date.now() + MINUTE };
  await bot.replies.post(bot.channel, { ...later, key: "a", text: "Stretch." });
  await bot.replies.prompt(bot.channel, { ...later, key: "b", text: "Write a poem." });
  await pass(2 * MINUTE);
  for (const text of ["/compact", "/new"]) await bot.say(text);
  const notice = expect.stringMatching(SPENT);
  expect(bot.texts()).toEqual(["Fine.", "Stretch.", notice, notice, "Started a new session."]);
  expect(bot.inputs()).toHaveLength(1);
});

test("a nudge, a compaction, a scheduled turn and a failed run all count", async () => {
  const ends = [
    costing(1, ""),
    costing(2),
    costing(4),
    costing(8),
    { outcome: "failed", failure: "overloaded", usage: { costUsd: 16 } },
  ];
  const bot = await startScene(() => ends.shift());
  for (const text of ["Hello", "/compact"]) await bot.say(text);
  await bot.replies.prompt(bot.channel, { chat: "ada", key: "k", text: "Go", at: Date.now() + 9 });
  await pass(SECOND);
  await bot.say("Again");
  await pass();
  expect(await total(bot)).toBe(31);
});

test("a nudge is not run once the first run has reached the cap", async () => {
  const bot = await startScene(() => costing(1, ""), { limits: { usdPerDay: 1 } });
  for (const text of ["Hello", "Hello?"]) await bot.say(text);
  expect([bot.inputs().length, bot.texts()]).toEqual([1, [expect.stringMatching(SPENT)]]);
});

test("a nudge is not run once the first run has reached its sender's cap", async () => {
  const bot = await startScene(() => costing(1, ""), { limits: { usdPerSenderPerDay: 1 } });
  await bot.say("Hello");
  expect(bot.texts()).toEqual([expect.stringMatching(/^You have used up/)]);
  expect(await bot.store.read(DIRECT, { types: ["run-started"] })).toHaveLength(1);
});

test("past the cap, a program's prompt starts no run", async () => {
  const bot = await startScene(() => costing(1), { limits: { usdPerDay: 1 } });
  await bot.say("Hello");
  await bot.replies.prompt(bot.channel, { chat: "ada", key: "k", text: "Write a poem." });
  await pass();
  expect(await bot.store.read(DIRECT, { types: ["run-started"] })).toHaveLength(1);
});

test("a slow store does not let the next turn past the cap", async () => {
  const wrapStore = (store) => ({
    ...store,
    async record(conversation, key, entry, signal) {
      if (entry.type === "spent") await new Promise((resolve) => setTimeout(resolve, SECOND));
      return store.record(conversation, key, entry, signal);
    },
  });
  const bot = await startScene(() => costing(1), { limits: { usdPerDay: 1 }, wrapStore });
  for (const text of ["Hello", "Hello?"]) await bot.say(text);
  await pass(3 * SECOND);
  expect(await bot.store.read(DIRECT, { types: ["run-started"] })).toHaveLength(1);
});

test.each([
  ["their budget", { usdPerSenderPerDay: 1 }],
  ["the flood limit", { turnsPerMinute: 1 }],
])("somebody who is over %s does not silence whoever waits with them", async (_, limits) => {
  const bot = await startScene(({ wait }) => wait(SECOND).then(() => costing(1)), { limits });
  await bot.say("One", AS_BOB);
  await pass(2 * SECOND);
  await bot.say("Busy", { ...TEAM, sender: { id: "cy", name: "Cy" } });
  await bot.say("Two", AS_BOB);
  await bot.say("Mine", TEAM);
  for (let seconds = 0; seconds < 3; seconds += 1) await pass(SECOND);
  expect(bot.inputs().slice(2)).toEqual([expect.stringContaining("Mine")]);
});

test("a scheduled prompt is charged to its owner, and does not run past their cap", async () => {
  const script = async ({ input, call }) => {
    if (input.includes("Every hour")) await call("schedule", { cron: "0 * * * *", prompt: "Go" });
    return costing(1);
  };
  const bot = await startScene(script, {
    frequentSchedules: true,
    limits: { usdPerSenderPerDay: 2 },
  });
  await bot.say("Every hour", AS_BOB);
  await pass(3 * HOUR);
  const rows = await usageReport(bot.store, { timeZone: "UTC" });
  expect(rows).toMatchObject([{ sender: "memory:bob", costUsd: 2 }]);
});

/** Never answers. Each model call takes a second, costs ten cents, and asks for a tool. */
const endless = (calls) =>
  async function script({ wait, activity, usage, conversation }) {
    for (let count = 1; ; count += 1) {
      await wait(SECOND);
      calls.push(conversation);
      activity("Bash");
      usage({ costUsd: count / 10 });
    }
  };

test.each([1, 3])("each of %i long turns makes at most two model calls past the cap", async (n) => {
  const calls = [];
  const bot = await startScene(endless(calls), { limits: { usdPerDay: 1 }, progress: false });
  for (let chat = 0; chat < n; chat += 1) await bot.say("Work", { chat: `team-${chat}` });
  for (let seconds = 0; seconds < 30; seconds += 1) await pass(SECOND);
  for (const chat of new Set(calls))
    expect(calls.slice(10).filter((it) => it === chat).length).toBeLessThanOrEqual(2);
  expect(await total(bot)).toBeCloseTo(calls.length / 10);
  expect(bot.texts()).toEqual(Array(n).fill(expect.stringMatching(SPENT)));
});

test("turns that were waiting for the runner when the cap was reached call no model", async () => {
  let last = Promise.resolve();
  const oneAtATime = (runner) => ({
    ...runner,
    async *run(request) {
      const before = last;
      let release = () => {};
      last = new Promise((resolve) => (release = resolve));
      await before;
      // A process starts.
      await new Promise((resolve) => setTimeout(resolve, 100));
      try {
        yield* runner.run(request);
      } finally {
        release();
      }
    },
  });
  const bot = await startScene(({ wait }) => wait(SECOND).then(() => costing(0.5)), {
    limits: { usdPerDay: 1 },
    wrapRunner: oneAtATime,
  });
  for (let chat = 0; chat < 5; chat += 1) await bot.say("Hello", { chat: `team-${chat}` });
  for (let seconds = 0; seconds < 9; seconds += 1) await pass(SECOND);
  expect(bot.texts()).toEqual(["Fine.", "Fine.", ...Array(3).fill(expect.stringMatching(SPENT))]);
  expect(await total(bot)).toBe(1);
});

test("past the cap, background work is ended, so that it starts no more turns", async () => {
  const background = ["npm test"];
  const bot = await startScene(() => ({ ...costing(0.6, "Started."), background }), {
    limits: { usdPerDay: 1 },
  });
  await bot.say("Run the tests");
  bot.runner.finishBackground(() => ({ ...costing(0.6, "Once more."), background }));
  await pass();
  expect(bot.texts()).toEqual(["Started.", "Once more.", expect.stringContaining("`npm test`")]);
  expect(() => bot.runner.finishBackground()).toThrow("No work goes on");
});

test("a channel is told that nobody is answered past a cap, or over the flood limit", async () => {
  let inbox = null;
  const bot = await startScene(({ input }) => costing(input.includes("dear") ? 1 : 0), {
    limits: { usdPerSenderPerDay: 1, turnsPerMinute: 2 },
    wrapChannel: (it) => ({
      ...it,
      listen: (connect, report) => it.listen(async (me) => (inbox = await connect(me)), report),
    }),
  });
  const message = { id: "q", sentAt: Date.now(), text: "Hi", direct: false, fromBot: false };
  const verdicts = () =>
    Promise.all(
      [ADA, BOB].map((sender) => inbox.wouldAnswer(TEAM, { ...message, sender, callsBot: true })),
    );
  expect(await verdicts()).toEqual([true, true]);
  await bot.say("Something dear");
  expect(await verdicts()).toEqual([false, true]);
  for (const text of ["One", "Two"]) await bot.say(text, AS_BOB);
  expect(await verdicts()).toEqual([false, false]);

  // A redelivery of what was refused is no new question.
  await inbox.receive(TEAM, { ...message, sender: BOB, callsBot: true });
  await pass(2 * MINUTE);
  expect(await verdicts()).toEqual([false, false]);
  message.id = "next";
  expect(await verdicts()).toEqual([false, true]);
});

test("what a run had spent before a crash counts, and keeps it from being run again", async () => {
  const script = ({ usage, wait }) => {
    usage({ costUsd: 1 });
    return wait();
  };
  const bot = await startScene(script, { limits: { usdPerDay: 1 } });
  await bot.say("Work");
  await bot.crash();
  await bot.restart();
  expect([bot.inputs().length, bot.texts()]).toEqual([1, [expect.stringMatching(SPENT)]]);
});

const WARNING = "80% of today's budget is spent: $8.00 of $10.00.";

test("admins are warned once at 80%, in their direct chats", async () => {
  const costs = [7, 1, 1];
  const channel = { admins: ["ada"], chats: ["team", "ada"] };
  const bot = await startScene(() => costing(costs.shift()), {
    limits: { usdPerDay: 10 },
    channel,
  });
  await bot.say("One", AS_BOB);
  expect(textsIn(bot, "ada")).toEqual([]);
  await bot.say("Two", AS_BOB);
  await bot.restart();
  await bot.say("Three", AS_BOB);
  expect(textsIn(bot, "ada")).toEqual([WARNING]);
  expect(bot.reported("budget-warned")).toHaveLength(1);
});

test("runs that cross 80% together warn an admin once", async () => {
  const bot = await startScene(({ wait }) => wait(SECOND).then(() => costing(8)), {
    limits: { usdPerDay: 10 },
    channel: { admins: ["ada"], chats: ["a", "b", "ada"] },
  });
  for (const chat of ["a", "b"]) await bot.say("Hello", { chat });
  await pass(2 * SECOND);
  expect(textsIn(bot, "ada")).toEqual([expect.stringMatching(/^80%/)]);
});

test.each([
  ["a role, where a function lists every chat", { admins: ["moderators"] }],
  ["an admin whose direct chat is not listed", { admins: ["ada"], chats: ["team"] }],
  ["a group that is among the admins", { admins: ["team"], chats: ["team"] }],
  ["a blocked admin", { admins: ["ada"], blocked: ["ada"], chats: ["team", "ada"] }],
])("the warning is only logged for %s", async (_, channel) => {
  const bot = await startScene(() => costing(8), { limits: { usdPerDay: 10 }, channel });
  await bot.say("Hello", AS_BOB);
  expect([bot.texts(), bot.reported("budget-warned").length]).toEqual([["Fine."], 1]);
});

test("where a function lists every chat, an admin who has written directly is warned", async () => {
  const options = { limits: { usdPerDay: 10 }, channel: { admins: ["ada"] } };
  const bot = await startScene(() => costing(4), options);
  await bot.say("Hello");
  await bot.say("Hello", AS_BOB);
  expect(textsIn(bot, "ada")).toEqual(["Fine.", WARNING]);
});

test("a day that was lived a year early neither counts for today nor silences the notice", async () => {
  const bot = await startScene(() => costing(1), { limits: { usdPerDay: 1 } });
  const rightTime = Date.now();
  for (const now of [rightTime + 365 * 24 * HOUR, rightTime]) {
    vi.setSystemTime(now);
    for (const text of ["Hello", "Hello?"]) await bot.say(text);
  }
  const notice = expect.stringMatching(SPENT);
  expect(bot.texts()).toEqual(["Fine.", notice, "Fine.", notice]);
});

test("a flood limit that was reached while the clock was ahead ends when the clock is mended", async () => {
  const bot = await startScene(undefined, { limits: { turnsPerMinute: 1 } });
  const rightTime = Date.now();
  for (const now of [rightTime + 365 * 24 * HOUR, rightTime]) {
    vi.setSystemTime(now);
    for (const text of ["Hello", "Hello?"]) await bot.say(text);
  }
  const notice = expect.stringContaining("too many");
  expect(bot.texts()).toEqual(["Fine.", notice, "Fine.", notice]);
});

test.each([
  [{ day: 1 }, '"day"'],
  [{ timeZone: "Oslo" }, "IANA time zone"],
  [{ timeZone: "+05:30" }, "IANA time zone"],
])("usageReport refuses %j", async (options, cause) => {
  const bot = await startScene();
  await expect(usageReport(bot.store, options)).rejects.toThrow(cause);
});

test("usageReport gives cost and tokens by day, chat and sender, with no cap set", async () => {
  const bot = await startScene(({ wait }) => wait(SECOND).then(() => costing(1)));
  await bot.replies.prompt(bot.channel, { chat: "team", key: "k", text: "Go" });
  await pass();
  // These two wait, and share the next turn.
  for (const sender of [ADA, BOB]) await bot.say("Hello", { chat: "team", sender });
  for (const ms of [SECOND, SECOND, 24 * HOUR]) await pass(ms);
  await bot.say("Hello");
  await pass(2 * SECOND);
  await pass();
  const row = (day, chat, sender, share) => ({
    day,
    conversation: `memory:bot:${chat}`,
    ...(sender && { sender: `memory:${sender}` }),
    costUsd: share,
    inputTokens: 100 * share,
    outputTokens: 10 * share,
    cachedTokens: 0,
    savedUsd: 0,
  });
  const today = row("2026-01-06", "ada", "ada", 1);
  expect(await usageReport(bot.store, { timeZone: "UTC" })).toEqual([
    row("2026-01-05", "team", undefined, 1),
    row("2026-01-05", "team", "ada", 0.5),
    row("2026-01-05", "team", "bob", 0.5),
    today,
  ]);
  expect(await usageReport(bot.store, { days: 1, timeZone: "UTC" })).toEqual([today]);
});

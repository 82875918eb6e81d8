import { listConversations } from "@turnkeeper/auto-reply";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { BOB, DIRECT, finish, HOUR, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const BUSY = { outcome: "failed", failure: "overloaded" };
const limitFor = (ms) => ({ outcome: "failed", failure: "rate-limit", resetsAt: Date.now() + ms });
const WAITING = expect.stringMatching(/keep trying.*\/stop/);
const WAITING_UNTIL = expect.stringMatching(/go on after Monday 2026-01-05 17:00 \(UTC\)/);
const SPENT = expect.stringMatching(/used up/);
const TEAM = { chat: "team" };

/** A bot whose model fails with `model.failure` until that is taken away. */
async function withOutage(failure, options) {
  const model = { failure: undefined };
  const bot = await startScene(() => model.failure ?? "Fine.", options);
  model.failure = typeof failure === "function" ? failure() : failure;
  return { bot, model };
}

/** Time passes in steps, so that the bot can act on each timer before the next is due. */
async function passSlowly(ms, step = MINUTE) {
  for (let passed = 0; passed < ms; passed += step) await pass(step);
}

const schedule = (bot, when) =>
  bot.replies.prompt(bot.channel, { chat: "ada", key: "k", text: "Check the oven.", ...when });

test("an overloaded model is tried with backoff, and the chat gets one notice and the answer", async () => {
  const { bot, model } = await withOutage(BUSY, { limits: { attempts: 1 } });
  await bot.say("Well?");
  await passSlowly(40 * SECOND, SECOND);
  const runs = await bot.store.read(DIRECT, { types: ["run-started"] });
  expect(runs.map(({ at }) => (at - runs[0].at) / SECOND)).toEqual([0, 5, 15, 35]);
  model.failure = undefined;
  await passSlowly(2 * MINUTE);
  expect(bot.texts()).toEqual([WAITING, "Fine."]);
  expect(bot.inputs()[1]).toContain("This turn was interrupted");
  expect(bot.inputs().map((it) => it.includes("Well?"))).toEqual([true, true, false, false, false]);
});

test("a usage limit is waited out through a crash, with no run, no hold and no fault", async () => {
  let holds = 0;
  const wrapStore = (store) => ({
    ...store,
    work: (channel, holder, stop) =>
      store.work(
        channel,
        (hold) => {
          holds += 1;
          return holder(hold).finally(() => (holds -= 1));
        },
        stop,
      ),
  });
  const { bot, model } = await withOutage(() => limitFor(5 * HOUR), { wrapStore });
  const retryAt = Date.now() + 5 * HOUR;
  await bot.say("Well?");
  model.failure = undefined;
  await pass(20 * MINUTE);
  expect([holds, (await finish(bot.replies.health())).ok]).toEqual([0, true]);
  expect((await listConversations(bot.store)).conversations).toMatchObject([{ retryAt }]);
  await bot.crash();
  await bot.restart();
  await pass(retryAt - Date.now() - SECOND);
  expect(bot.inputs()).toHaveLength(1);
  await pass(2 * SECOND);
  expect(bot.texts()).toEqual([WAITING_UNTIL, "Fine."]);
});

test("a model that stays out of reach shows in the bot's health", async () => {
  const { bot } = await withOutage(BUSY);
  await bot.say("Well?");
  await passSlowly(17 * MINUTE);
  expect((await finish(bot.replies.health())).faults).toEqual([expect.stringContaining("waited")]);
});

test("a new message tries at once, each person is told once, and each message has one turn", async () => {
  const { bot, model } = await withOutage(() => limitFor(5 * HOUR));
  await bot.say("One", TEAM);
  await bot.say("Not for the bot", { ...TEAM, callsBot: false });
  expect(bot.inputs()).toHaveLength(1);
  await bot.say("Two", TEAM);
  await bot.say("Three", { ...TEAM, sender: BOB });
  expect([bot.inputs().length, bot.texts()]).toEqual([3, [WAITING_UNTIL, WAITING_UNTIL]]);
  model.failure = undefined;
  await bot.say("Four", TEAM);
  await pass(6 * HOUR);
  expect(bot.texts().slice(2)).toEqual(["Fine.", "Fine."]);
  expect(bot.inputs().at(-2)).toMatch(/One.*Two.*Four/s);
  expect(
    bot
      .inputs()
      .at(-1)
      .match(/^(One|Two|Three|Four)$/gm),
  ).toEqual(["Three"]);
});

test("a message during a wait comes with the retry's input, and is not restated at each retry", async () => {
  const { bot, model } = await withOutage(BUSY);
  await bot.say("Pay invoice 7");
  await bot.say("No, cancel");
  expect(bot.inputs()[1]).toMatch(/Pay invoice 7.*No, cancel.*withdraw the request/s);
  await passSlowly(2 * MINUTE, 5 * SECOND);
  model.failure = undefined;
  await passSlowly(5 * MINUTE);
  expect(bot.inputs().filter((it) => it.includes("No, cancel"))).toHaveLength(1);
  expect(bot.texts()).toEqual([WAITING, "Fine."]);
});

test("an admin whose message joins a waiting turn is told of the wait", async () => {
  const { bot } = await withOutage(BUSY, { channel: { admins: ["ada"] } });
  await bot.say("Pay invoice 7", { ...TEAM, sender: BOB });
  await bot.say("No, cancel", TEAM);
  expect(bot.inputs()[1]).toContain("No, cancel");
  expect(bot.texts()).toEqual([WAITING, WAITING]);
});

test("a second outage after progress has its own backoff and notice", async () => {
  let count = 0;
  const bot = await startScene(async (run) => {
    count += 1;
    if (count === 4) await run.call("message", { text: "Halfway.", final: false });
    return count <= 4 ? BUSY : "Fine.";
  });
  await bot.say("Well?");
  await passSlowly(41 * SECOND, SECOND);
  expect(bot.texts()).toEqual([WAITING, "Halfway.", WAITING, "Fine."]);
});

test("a request that is edited during a long wait is answered as it now stands", async () => {
  const { bot, model } = await withOutage(BUSY);
  const id = await bot.say("Book Monday");
  await passSlowly(20 * SECOND, SECOND);
  await bot.chat.edit(id, "Book Friday");
  model.failure = undefined;
  await pass(MINUTE);
  expect(bot.inputs().at(-1)).toContain("Book Friday");
});

test.each([
  [2, "Fine."],
  [3, expect.stringContaining("went wrong")],
])(
  "a CLI that crashes %i times is run again at once, up to limits.attempts",
  async (count, text) => {
    const ends = Array(count).fill({ outcome: "failed", failure: "crashed" });
    const bot = await startScene(() => ends.shift() ?? "Fine.", { limits: { attempts: 3 } });
    await bot.say("Well?");
    expect([bot.texts(), bot.inputs().length]).toEqual([[text], 3]);
    expect(bot.inputs()[1]).toContain("This turn was interrupted");
  },
);

test("a reset that becomes known during a wait is announced", async () => {
  const { bot, model } = await withOutage(BUSY);
  await bot.say("Well?");
  model.failure = limitFor(5 * HOUR);
  await passSlowly(2 * MINUTE);
  expect(bot.texts()).toEqual([WAITING, WAITING_UNTIL]);
});

test.each([
  ["/stop", ["Stopped."]],
  ["/new", ["Stopped.", "Started a new session."]],
])("%s gives up the wait", async (command, answers) => {
  const { bot } = await withOutage(BUSY);
  for (const text of ["Well?", command]) await bot.say(text);
  await pass(HOUR);
  expect([bot.inputs().length, bot.texts()]).toEqual([1, [WAITING, ...answers]]);
});

test("posts and commands pass a waiting turn, and another model is tried at once", async () => {
  const { bot, model } = await withOutage(() => limitFor(5 * HOUR));
  await bot.say("Well?");
  await bot.replies.post(bot.channel, { chat: "ada", key: "k", text: "Deployed." });
  await pass();
  model.failure = undefined;
  await bot.say("/model haiku");
  const chosen = expect.stringContaining("haiku");
  expect(bot.texts()).toEqual([WAITING_UNTIL, "Deployed.", chosen, "Fine."]);
});

test("the wait ends with a notice at limits.outageSeconds", async () => {
  const { bot } = await withOutage(BUSY, { limits: { outageSeconds: 60 } });
  await bot.say("Well?");
  await passSlowly(59 * SECOND, SECOND);
  expect(bot.texts()).toEqual([WAITING]);
  await pass(SECOND);
  expect(bot.texts()).toEqual([WAITING, expect.stringContaining("given up")]);
});

test("a reset beyond limits.outageSeconds ends the turn at once, in the operator's words", async () => {
  const notices = { limitedUntil: "Back {time}.", limited: "Later.", overloaded: "Busy." };
  const { bot } = await withOutage(() => limitFor(48 * HOUR), { notices });
  await bot.say("Well?");
  await pass(49 * HOUR);
  expect([bot.inputs().length, bot.texts()]).toEqual([
    1,
    ["Back Wednesday 2026-01-07 12:00 (UTC)."],
  ]);
});

test.each([
  ["deleted", (bot, id) => bot.chat.delete(id)],
  ["erased", (bot) => finish(bot.replies.forgetPerson("memory:ada"))],
  ["blocked", (bot) => bot.say("/block ada", { ...TEAM, sender: BOB })],
])("a waiting request is not run again once it is %s", async (_, takeBack) => {
  const { bot } = await withOutage(() => limitFor(HOUR), { channel: { admins: ["bob"] } });
  await takeBack(bot, await bot.say("Well?", TEAM));
  await passSlowly(2 * HOUR, HOUR);
  expect(bot.inputs()).toHaveLength(1);
  expect((await listConversations(bot.store)).conversations).toMatchObject([{ inTurn: false }]);
});

test("a turn that was waiting in a restored backup is not run", async () => {
  const { bot, model } = await withOutage(() => limitFor(5 * HOUR));
  await bot.say("Deploy");
  await bot.store.notes("turnkeeper").set("backup", String(Date.now()));
  await bot.crash();
  await pass(HOUR);
  model.failure = undefined;
  await bot.restart();
  await passSlowly(6 * HOUR, HOUR);
  expect(bot.texts()).toEqual([WAITING_UNTIL, expect.stringContaining("restored")]);
});

test("a turn that continues after a wait is told its calls, and repeats none", async () => {
  const run = vi.fn(() => "Paid.");
  const tools = [{ name: "pay", description: "Pays.", input: z.object({}), run }];
  const ends = [BUSY];
  const script = ({ call }) => call("pay", {}).then(() => ends.shift() ?? "Fine.");
  const bot = await startScene(script, { tools });
  await bot.say("Pay it");
  await pass(MINUTE);
  expect([bot.texts(), run.mock.calls.length]).toEqual([[WAITING, "Fine."], 1]);
  expect(bot.inputs()[1]).toMatch(/pay.*done.*Paid/);
});

test("a session does not expire under a waiting turn", async () => {
  const { bot, model } = await withOutage(() => limitFor(HOUR), { session: { idleMinutes: 5 } });
  await bot.say("Well?");
  model.failure = undefined;
  await pass(HOUR + SECOND);
  expect([bot.texts()[1], bot.runner.sessions.size]).toEqual(["Fine.", 1]);
});

test("a compaction waits too", async () => {
  const { bot, model } = await withOutage(undefined);
  await bot.say("Hello");
  model.failure = BUSY;
  await bot.say("/compact");
  model.failure = undefined;
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Fine.", WAITING, "Compacted the session."]);
});

test("the status post goes when the wait begins", async () => {
  const bot = await startScene(async ({ activity, wait }) => {
    activity("Bash");
    await wait(10 * SECOND);
    return limitFor(5 * HOUR);
  });
  await bot.say("Build it");
  await passSlowly(8 * SECOND, SECOND);
  expect(bot.texts()).toHaveLength(1);
  await passSlowly(4 * SECOND, SECOND);
  expect(bot.texts()).toEqual([WAITING_UNTIL]);
});

test("a wait that began while the clock was ahead ends when the clock is mended", async () => {
  const { bot, model } = await withOutage(BUSY);
  const rightTime = Date.now();
  vi.setSystemTime(rightTime + 365 * 24 * HOUR);
  await bot.say("Well?");
  vi.setSystemTime(rightTime);
  model.failure = undefined;
  await bot.say("/help");
  expect(bot.texts().at(-1)).toBe("Fine.");
});

test.each([
  ["an outage", () => BUSY, HOUR],
  ["an outage past limits.outageSeconds", () => BUSY, 7 * HOUR],
  ["a limit that resets in two days", () => limitFor(48 * HOUR), 47 * HOUR],
])("a one-off prompt outlasts %s, and comes once", async (_, failure, lasts) => {
  const { bot, model } = await withOutage(failure);
  await schedule(bot, { at: Date.now() + MINUTE });
  await passSlowly(lasts, 30 * MINUTE);
  await bot.restart();
  model.failure = undefined;
  await passSlowly(3 * HOUR, 30 * MINUTE);
  expect(bot.texts().filter((text) => text === "Fine.")).toHaveLength(1);
  expect(bot.inputs().at(-1)).toContain("comes late");
});

test("a repeating prompt does not pile up behind its own wait", async () => {
  const { bot, model } = await withOutage(() => limitFor(4.5 * HOUR));
  await schedule(bot, { cron: "0 * * * *" });
  await passSlowly(4 * HOUR, 30 * MINUTE);
  model.failure = undefined;
  await passSlowly(50 * MINUTE, 10 * MINUTE);
  expect(bot.texts()).toEqual([expect.stringContaining("16:30"), "Fine."]);
});

const costing = (costUsd, text = "Fine.") => ({ outcome: "completed", text, usage: { costUsd } });

test("a scheduled prompt past the day's cap comes at midnight, once and marked as late", async () => {
  const bot = await startScene(() => costing(1), { limits: { usdPerDay: 1 } });
  await bot.say("Hello");
  await schedule(bot, { at: Date.now() + HOUR });
  await passSlowly(11 * HOUR, HOUR);
  await bot.crash();
  await bot.restart();
  expect(bot.texts()).toEqual(["Fine.", SPENT]);
  await passSlowly(48 * HOUR, HOUR);
  expect(bot.texts()).toEqual(["Fine.", SPENT, "Fine."]);
  expect(bot.inputs()[1]).toMatch(/oven.*comes late: it was due on Monday 2026-01-05 13:00/s);
});

test("a repeating prompt past its owner's cap holds up nobody else, and comes once", async () => {
  const script = async ({ input, call }) => {
    if (!input.includes("Every hour")) return costing(0);
    await call("schedule", { cron: "30 * * * *", prompt: "Go" });
    return costing(1);
  };
  const bot = await startScene(script, {
    frequentSchedules: true,
    limits: { usdPerSenderPerDay: 1 },
  });
  await bot.say("Every hour", { ...TEAM, sender: BOB });
  await passSlowly(3 * HOUR, HOUR);
  await bot.say("Mine", TEAM);
  expect(bot.texts()).toEqual(["Fine.", SPENT, "Fine."]);
  await passSlowly(9 * HOUR + 20 * MINUTE, 20 * MINUTE);
  expect(bot.inputs().slice(2)).toEqual([
    expect.stringContaining("due on Monday 2026-01-05 23:30"),
  ]);
});

test.each([
  ["is put back once", () => {}, 2],
  ["is not put back if it has spoken", (call) => call("message", { text: "Hi", final: false }), 1],
])("a scheduled turn that the cap cuts off %s", async (_, act, runs) => {
  const script = async ({ call, usage, activity, wait }) => {
    await act(call);
    usage({ costUsd: 1 });
    activity("Read");
    await wait();
  };
  const bot = await startScene(script, { limits: { usdPerDay: 1 } });
  await schedule(bot, { at: Date.now() + MINUTE });
  await passSlowly(96 * HOUR, 6 * HOUR);
  expect(bot.inputs()).toHaveLength(runs);
});

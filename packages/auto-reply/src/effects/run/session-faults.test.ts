import { expect, test } from "vitest";
import { createHook, HOUR, MINUTE, never, pass, SECOND, startScene } from "../../../test/scene.js";

const WORDS = ["alpha", "bravo", "charlie"];

/** Three turns, and then a runner that reports `lastInput(times)` of its session, once. */
async function afterThreeTurns(lastInput) {
  const bot = await startScene(({ history }) => `Answer ${history.length / 2 + 1}.`);
  const times = [];
  for (const word of WORDS) {
    times.push(Date.now());
    await bot.say(word);
    await pass(MINUTE);
  }
  const answers = [lastInput];
  await bot.restart({
    wrapRunner: (runner) => ({ ...runner, lastInput: async () => answers.pop()?.(times) }),
  });
  await bot.say("And?");
  await pass(MINUTE);
  return bot;
}
const retold = (input) => input.match(/alpha|bravo|charlie|Answer \d/g) ?? [];

test.each([
  ["nothing", 2, true, []],
  ["its last answer", 2, false, ["Answer 3"]],
  ["its last turn", 1, true, ["charlie", "Answer 3"]],
  ["all but its first input", 0, false, ["Answer 1", "bravo", "Answer 2", "charlie", "Answer 3"]],
])("a session that lost %s is resumed, and told just that, once", async (_, at, answered, lost) => {
  const bot = await afterThreeTurns((times) => ({ at: times[at], answered }));
  await bot.say("And then?");
  expect(bot.inputs().slice(3).map(retold)).toEqual([lost, []]);
  expect(bot.runner.sessions.size).toBe(1);
});

test("an input from a run that a crash cut short does not mean that an answer was lost", async () => {
  const bot = await afterThreeTurns((times) => ({ at: times[2] + 30 * SECOND, answered: false }));
  expect(retold(bot.inputs()[3])).toEqual([]);
});

/**
 * A turn that waits for the model, and whose session loses every run but the first. A reminder comes
 * in the middle of it, after which all of the turn's runs have the same marks.
 */
async function losingItsRuns(second, options) {
  const kept = [];
  const later = [second, () => "Done."];
  const bot = await startScene(
    async (run) => {
      if (kept[0]) return later.shift()(run);
      kept.push({ at: Date.now(), answered: true });
      await run.call("schedule", { at: new Date(Date.now() + SECOND).toISOString(), post: "Tea" });
      await run.wait(2 * SECOND);
      return { outcome: "failed", failure: "overloaded" };
    },
    { ...options, wrapRunner: (runner) => ({ ...runner, lastInput: async () => kept[0] }) },
  );
  await bot.say("alpha");
  await pass(3 * SECOND);
  return bot;
}

test("a message that steered a turn is told again if the session loses the run that had it", async () => {
  const bot = await losingItsRuns(() => "");
  await bot.say("bravo");
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Tea", expect.stringContaining("keep trying"), "Done."]);
  expect(bot.inputs().map(retold)).toEqual([["alpha"], ["alpha", "bravo"], ["alpha", "bravo"]]);
});

test("a turn is told what it has posted if the session loses the run that posted it", async () => {
  async function post(run) {
    await run.call("message", { text: "Answer 1", final: false });
    return "The rest of the answer, which nobody in the chat can see.";
  }
  const bot = await losingItsRuns(post, { delivery: "message_tool_only" });
  await pass(MINUTE);
  expect(bot.inputs().map(retold)).toEqual([["alpha"], ["alpha"], ["alpha", "Answer 1"]]);
});

test.each([
  ["throws", () => expect.unreachable()],
  ["never answers", never],
  ["gives nonsense", () => ({ at: "noon" })],
])("when the check of a session %s, the session is trusted", async (_, lastInput) => {
  const bot = await afterThreeTurns(lastInput);
  expect([bot.texts().at(-1), retold(bot.inputs()[3])]).toEqual(["Answer 4.", []]);
  expect(bot.reported("session-unchecked")).toHaveLength(1);
});

const failing = (failure) => ({ outcome: "failed", failure });

test.each([
  ["fails too", failing("bad-request"), "first"],
  ["fails in another way", failing("stalled"), "first"],
  ["works", "Fine.", "replacement"],
])("after a 400 whose replacement %s, the right session goes on", async (_, second, kept) => {
  const answers = ["Fine.", failing("bad-request"), second];
  const bot = await startScene(() => answers.shift() ?? "Fine.");
  for (const text of ["alpha", "bravo"]) await bot.say(text);
  await bot.restart();
  await bot.say("charlie");
  const [first, replacement] = bot.runner.sessions.keys();
  expect(bot.runner.requests.map(({ sessionId }) => sessionId)).toEqual([
    undefined,
    first,
    undefined,
    { first, replacement }[kept],
  ]);
  expect(bot.texts()).toHaveLength(3);
  // The old session is not known to have kept the turn that failed.
  expect(retold(bot.inputs()[3])).toEqual(kept === "first" ? ["bravo", "charlie"] : ["charlie"]);
});

/** One turn at noon. The bot is then down for five hours, in which people write at these minutes. */
async function afterDowntime(session, minutes, message) {
  const hook = createHook();
  const bot = await startScene(undefined, { hooks: [hook], session });
  const noon = Date.now();
  await bot.say("Noon", message && { chat: message.chat });
  await bot.stop();
  for (const minute of minutes)
    void bot.chat.say(`At ${minute}`, { ...message, sentAt: noon + minute * MINUTE });
  await pass(5 * HOUR);
  await bot.restart();
  await pass(MINUTE);
  return { bot, recorded: hook.recorded };
}

test.each([
  ["idle", { idleMinutes: 30 }],
  ["daily", { dailyAt: "13:00" }],
])("what is said in downtime after the %s end opens a new session", async (reason, session) => {
  const { bot, recorded } = await afterDowntime(session, [120]);
  expect(recorded()).toEqual([[reason, "Noon", "Fine."]]);
  expect(bot.runner.requests[1].sessionId).toBeUndefined();
  expect(bot.inputs()[1]).not.toContain("Noon");
});

test.each([{ idleMinutes: 30 }, { dailyAt: "13:00" }])(
  "what is said in downtime before the end is answered in its session (%j)",
  async (session) => {
    const { bot } = await afterDowntime(session, [20]);
    expect(bot.runner.requests[1].history).toHaveLength(2);
  },
);

test("a backlog is split where the session ended", async () => {
  const { bot, recorded } = await afterDowntime({ idleMinutes: 30 }, [20, 45, 200]);
  expect(recorded().map((lines) => lines.filter((text) => text !== "Fine."))).toEqual([
    ["idle", "Noon", "At 20", "At 45"],
  ]);
  expect(bot.inputs().at(-1)).toContain("At 200");
  expect(bot.inputs().at(-1)).not.toMatch(/Noon|At 45/);
});

test("late talk that wants no answer does not revive a session either", async () => {
  const talk = { chat: "team", callsBot: false };
  const { bot, recorded } = await afterDowntime({ idleMinutes: 30 }, [295], talk);
  await bot.say("And?", { chat: "team" });
  expect(recorded()).toEqual([["idle", "Noon", "Fine."]]);
  expect(bot.inputs()[1]).toContain("At 295");
});

test("a session does not end while the channel is still handing over its backlog", async () => {
  const bot = await startScene(undefined, { session: { idleMinutes: 30 } });
  const sentAt = Date.now() + 20 * MINUTE;
  await bot.say("Noon");
  await bot.stop();
  await pass(5 * HOUR);
  await bot.restart();
  await pass(SECOND);
  await bot.say("Soon after", { sentAt });
  expect(bot.runner.requests[1].history).toHaveLength(2);
});

test("a message with an absurd date counts as said on arrival", async () => {
  const bot = await startScene(undefined, { session: { idleMinutes: 30 } });
  await bot.say("Noon", { chat: "team" });
  await pass(20 * MINUTE);
  await bot.say("Hm", { chat: "team", callsBot: false, sentAt: 1 });
  await pass(20 * MINUTE);
  await bot.say("And?", { chat: "team" });
  expect(bot.runner.requests[1].history).toHaveLength(2);
});

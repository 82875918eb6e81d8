import { Fault } from "@turnkeeper/core/adapter";
import { memoryChannel } from "@turnkeeper/testkit";
import { expect, test, vi } from "vitest";
import {
  BOB,
  DIRECT,
  finish,
  HOUR,
  MINUTE,
  never,
  pass,
  SECOND,
  startScene,
} from "../../test/scene.js";

/** Lets `first` stand in for the runner's first run. */
const firstRun = (first) => (runner) => {
  let runs = 0;
  return { ...runner, run: (request) => (runs++ === 0 ? first(request) : runner.run(request)) };
};

test.each([Number.NaN, Infinity, -1, "3"])(
  "a cost of %s is dropped, and the answer is posted",
  async (cost) => {
    const costs = [0.25, cost];
    const bot = await startScene(() => ({
      outcome: "completed",
      text: "Fine.",
      usage: { costUsd: costs.shift(), contextTokens: 100 * (2 - costs.length) },
    }));
    for (const text of ["One", "Two"]) await bot.say(text);
    await bot.restart();
    await bot.say("/status");
    expect(bot.texts()).toEqual(["Fine.", "Fine.", expect.stringMatching(/200 tokens.*\$0\.25/s)]);
  },
);

test.each([
  ["throws at once", () => expect.unreachable()],
  ["ends without an end", async function* () {}],
  [
    "gives a text that is no string",
    async function* () {
      yield { type: "text", text: 7 };
      yield { type: "end", outcome: "completed", text: "Unchecked." };
    },
  ],
  [
    "gives an unknown outcome",
    async function* () {
      yield { type: "end", outcome: "done" };
    },
  ],
])("a runner that %s costs one attempt, with a notice if it was the last", async (_, run) => {
  const bot = await startScene(undefined, { wrapRunner: firstRun(run), limits: { attempts: 1 } });
  for (const text of ["One", "Two"]) await bot.say(text);
  expect(bot.texts()).toEqual([expect.stringContaining("went wrong"), "Fine."]);
  expect(bot.reported("run-failed")).toHaveLength(1);
});

test("an event of an unknown kind is passed over", async () => {
  async function* run() {
    yield { type: "weather" };
    yield { type: "end", outcome: "completed", text: "Sunny." };
  }
  const bot = await startScene(undefined, { wrapRunner: firstRun(run) });
  await bot.say("Go");
  expect(bot.texts()).toEqual(["Sunny."]);
});

async function* deaf() {
  yield await never();
}

test("a runner that goes silent is aborted, and the chat is told", async () => {
  const run = vi.fn(deaf);
  const bot = await startScene(undefined, {
    wrapRunner: firstRun(run),
    limits: { silenceSeconds: 30 },
  });
  await bot.say("One");
  await pass(30 * SECOND);
  await bot.say("Two");
  expect(bot.texts()).toEqual([expect.stringContaining("stopped responding"), "Fine."]);
  expect(run.mock.calls[0][0].signal.aborted).toBe(true);
});

test("waiting for a person is not silence", async () => {
  const bot = await startScene(async ({ ask }) => `Allowed: ${await ask("Bash")}`, {
    channel: { admins: ["ada"] },
    limits: { silenceSeconds: 30 },
  });
  await bot.say("Go");
  await pass(2 * MINUTE);
  await bot.chat.press(bot.chat.posts()[0], "Allow");
  await pass();
  expect(bot.texts().at(-1)).toBe("Allowed: true");
});

test("/stop ends a run that ignores its signal", async () => {
  const bot = await startScene(undefined, { wrapRunner: firstRun(deaf) });
  for (const text of ["One", "/stop"]) await bot.say(text);
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Stopped."]);
});

test.each([
  ["throws", (markdown) => expect.unreachable(`Cannot render ${JSON.stringify(markdown)}`)],
  ["gives no parts", () => [{ text: 7 }]],
])("when render %s, that is reported, and the reply goes plain", async (_, broken) => {
  const bot = await startScene(({ history }) => (history.length ? "Fine." : "A **secret**."), {
    wrapChannel: (channel) => ({
      ...channel,
      render: (markdown) => (markdown.includes("secret") ? broken : channel.render)(markdown),
    }),
  });
  for (const text of ["One", "Two"]) await bot.say(text);
  expect(bot.texts()).toEqual(["A **secret**.", "Fine."]);
  expect(bot.chat.deliveries.map(({ plain }) => plain)).toEqual([true, undefined]);
  expect(bot.reported("render-failed")).toHaveLength(1);
  expect(JSON.stringify(bot.reports)).not.toContain("secret");
});

test.each([
  ["never returns", never],
  ["returns nonsense", () => ({ outcome: "maybe" })],
])("a send that %s has an unknown outcome, so it is sent once more", async (_, send) => {
  const bot = await startScene();
  bot.chat.onSend(() => (bot.chat.deliveries.length === 1 ? send() : undefined));
  await bot.say("Go");
  await pass(5 * MINUTE);
  expect(bot.texts()).toEqual(["Fine."]);
  expect(bot.reported("send-deferred")).toEqual([expect.stringContaining("possible duplicate")]);
});

test("a message that is not valid is reported without its words, and the next is answered", async () => {
  const bot = await startScene();
  await bot.say("A secret", { sender: { id: "ada" } });
  await bot.say("Hello");
  expect(bot.texts()).toEqual(["Fine."]);
  expect(bot.reported("message-dropped")).toEqual([expect.stringContaining("sender.name")]);
  expect(JSON.stringify(bot.reports)).not.toContain("secret");
});

async function withStuckHook() {
  const stuck = { name: "stuck", sessionEnded: vi.fn(never) };
  const sound = { name: "sound", sessionEnded: vi.fn() };
  const bot = await startScene(undefined, { hooks: [stuck, sound], limits: { hookSeconds: 300 } });
  for (const text of ["One", "/new"]) await bot.say(text);
  return { bot, stuck: stuck.sessionEnded.mock.calls, sound: sound.sessionEnded.mock.calls };
}

test("a hook that never returns times out and is retried, and the next hook does not wait", async () => {
  const { bot, stuck, sound } = await withStuckHook();
  expect([stuck.length, sound.length]).toEqual([1, 1]);
  await pass(6 * MINUTE);
  expect(stuck.map(([, { signal }]) => signal.aborted)).toEqual([true, false]);
  expect(bot.reported("hook-ran")).toContainEqual(expect.stringMatching(/stuck.*300 s/));
});

test.each([
  ["forget", (replies) => replies.forget(DIRECT)],
  ["close", (replies) => replies.close()],
])("%s does not wait for a hook that never returns", async (_, call) => {
  const { bot } = await withStuckHook();
  const began = Date.now();
  await finish(call(bot.replies));
  expect(Date.now() - began).toBeLessThan(10 * SECOND);
});

test("a second channel for the same bot is refused with the remedy, and the first goes on", async () => {
  const bot = await startScene();
  for (const twin of [memoryChannel(), memoryChannel()])
    await expect(bot.replies.attach(twin)).rejects.toThrow(/attached already.*one channel/);
  await bot.replies.attach(memoryChannel({ bot: { id: "other", handle: "other" } }));
  await bot.say("Hello");
  expect([bot.texts(), bot.replies.health().ok]).toEqual([["Fine."], true]);
});

test("a permanent fault of the store is not retried, and other chats go on", async () => {
  const damaged = vi.fn(() => Promise.reject(new Fault("permanent", "It is damaged.")));
  const bot = await startScene(undefined, {
    wrapStore: (store) => ({
      ...store,
      record: (id, ...rest) => (id === DIRECT ? damaged() : store.record(id, ...rest)),
    }),
  });
  await finish(bot.say("Hello"));
  await bot.say("Hello", { sender: BOB });
  await pass(HOUR);
  expect([bot.texts(), damaged.mock.calls.length]).toEqual([["Fine."], 1]);
  expect(bot.reported("message-dropped")).toEqual([expect.stringContaining("damaged")]);
});

test("an append that is written but never confirmed is not written again", async () => {
  let hasHung = false;
  const bot = await startScene(undefined, {
    wrapHold: (hold) => ({
      ...hold,
      async append(entries, ...rest) {
        const appended = await hold.append(entries, ...rest);
        if (hasHung || !entries.some(({ type }) => type === "reply")) return appended;
        hasHung = true;
        return never();
      },
    }),
  });
  await bot.say("Hello");
  await pass(10 * MINUTE);
  expect([bot.texts(), bot.inputs().length]).toEqual([["Fine."], 1]);
  expect(await bot.store.read(DIRECT, { types: ["reply"] })).toHaveLength(1);
});

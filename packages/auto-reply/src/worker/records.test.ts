import { expect, test } from "vitest";
import {
  createHook,
  DIRECT,
  finish,
  HOUR,
  MINUTE,
  pass,
  SECOND,
  startScene,
} from "../../test/scene.js";

const slowly = ({ wait }) => wait(SECOND).then(() => "Fine.");
const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test("each session is recorded once, with its own lines, and an empty one is not", async () => {
  const hook = createHook();
  const bot = await startScene(undefined, { hooks: [hook] });
  for (const text of ["One", "/new", "/new", "Two", "/reset"]) await bot.say(text);
  await bot.restart();
  await pass(HOUR);
  expect(hook.recorded()).toEqual([
    ["new", "One", "Fine."],
    ["reset", "Two", "Fine."],
  ]);
  expect(new Set(hook.sessionEnded.mock.calls.map(([{ id }]) => id)).size).toBe(2);
});

test("/new keeps its place among messages that wait", async () => {
  const hook = createHook();
  const bot = await startScene(slowly, { hooks: [hook] });
  for (const text of ["One", "Two", "/new", "Three"]) await bot.say(text);
  await pass(10 * SECOND);
  expect(hook.recorded()).toEqual([["new", "One", "Two", "Fine.", "Fine."]]);
  expect(bot.inputs()[2]).toContain("Three");
  expect(bot.inputs()[2]).not.toMatch(/One|Two|Fine/);
});

test.each([
  ["waits for a quick hook", SECOND, SECOND - 1],
  ["does not wait long for a slow hook", 20 * SECOND, 0],
])("the confirmation of /new %s", async (_, takes, stillWaitingAt) => {
  const hook = { name: "memory", sessionEnded: () => delay(takes) };
  const bot = await startScene(undefined, { hooks: [hook] });
  await bot.say("One");
  await bot.say("/new");
  await pass(stillWaitingAt);
  expect(bot.texts()).toEqual(["Fine."]);
  await pass(3 * SECOND);
  expect(bot.texts()).toEqual(["Fine.", "Started a new session."]);
});

test("a hook that fails is retried with backoff, and holds up neither the chat nor another hook", async () => {
  const [broken, sound] = [createHook("broken"), createHook("sound")];
  broken.sessionEnded.mockRejectedValue(new Error("disk full"));
  const bot = await startScene(undefined, { hooks: [broken, sound] });
  for (const text of ["One", "/new", "Two"]) await bot.say(text);
  await pass(MINUTE);
  expect(bot.texts()).toHaveLength(3);
  expect(broken.sessionEnded.mock.calls.length).toBeLessThan(12);
  broken.sessionEnded.mockReset();
  await bot.restart();
  await pass(HOUR);
  expect([broken, sound].map((hook) => hook.recorded())).toEqual(
    Array(2).fill([["new", "One", "Fine."]]),
  );
});

test("a session is still recorded when a later one got through first", async () => {
  const hook = createHook();
  hook.sessionEnded.mockRejectedValueOnce(new Error("disk full"));
  const bot = await startScene(undefined, { hooks: [hook] });
  for (const text of ["One", "/new", "Two", "/new"]) await bot.say(text);
  await pass(MINUTE);
  expect(
    hook
      .recorded()
      .map(([, first]) => first)
      .sort(),
  ).toEqual(["One", "One", "Two"]);
});

test.each(["crash", "stop"])(
  "a hook that a %s cuts short runs again, with the same id",
  async (end) => {
    const hook = createHook();
    hook.sessionEnded.mockReturnValueOnce(new Promise(() => {}));
    const bot = await startScene(undefined, { hooks: [hook], shutdownSeconds: 1 });
    for (const text of ["One", "/new"]) await bot.say(text);
    await bot[end]();
    await bot.restart();
    await pass(MINUTE);
    const [first, second, ...more] = hook.sessionEnded.mock.calls.map(([session]) => session);
    expect([second.id, second.lines, more]).toEqual([first.id, first.lines, []]);
  },
);

test("a hook that a restart leaves out gets its session when it is back", async () => {
  const hook = createHook();
  hook.sessionEnded.mockRejectedValue(new Error("disk full"));
  const bot = await startScene(undefined, { hooks: [hook] });
  for (const text of ["One", "/new"]) await bot.say(text);
  await bot.restart({ hooks: [] });
  await pass(MINUTE);
  hook.sessionEnded.mockReset();
  await bot.restart({ hooks: [hook] });
  await bot.say("Two");
  expect(hook.recorded()).toEqual([["new", "One", "Fine."]]);
});

test("an idle session ends by itself, counted from the last turn, and across a restart", async () => {
  const hook = createHook();
  const bot = await startScene(undefined, { hooks: [hook], session: { idleMinutes: 30 } });
  await bot.say("One");
  await pass(20 * MINUTE);
  await bot.say("Two");
  await bot.restart();
  await pass(29 * MINUTE);
  expect(hook.recorded()).toEqual([]);
  await pass(MINUTE);
  expect(hook.recorded()).toEqual([["idle", "One", "Fine.", "Two", "Fine."]]);
});

test("forget erases the journal, the hooks' files and the session, and keeps the keys", async () => {
  const hook = createHook();
  const bot = await startScene(undefined, { hooks: [hook] });
  await bot.say("The code is 4711", { id: "1" });
  await finish(bot.replies.forget(DIRECT));
  expect(hook.forget.mock.calls[0][0]).toEqual({ platform: "memory", bot: "bot", chat: "ada" });
  expect(bot.runner.sessions.size).toBe(0);
  await bot.say("The code is 4711", { id: "1" });
  await bot.say("Hello");
  expect(JSON.stringify([await bot.store.read(DIRECT), bot.inputs()[1]])).not.toContain("4711");
});

test("forget during a turn stops it, and posts nothing", async () => {
  const bot = await startScene(slowly);
  await bot.say("The code is 4711");
  await finish(bot.replies.forget(DIRECT));
  await pass(MINUTE);
  expect(bot.texts()).toEqual([]);
});

test("forget erases last what a running hook was about to write", async () => {
  const files = new Set();
  const hook = {
    name: "memory",
    sessionEnded: ({ id }) => delay(10 * SECOND).then(() => files.add(id)),
    forget: async () => files.clear(),
  };
  const bot = await startScene(undefined, { hooks: [hook] });
  for (const text of ["One", "/new"]) await bot.say(text);
  await finish(bot.replies.forget(DIRECT));
  await pass(MINUTE);
  expect(files.size).toBe(0);
});

test("a forget by another process erases this machine's files", async () => {
  const bot = await startScene();
  await bot.say("The code is 4711");
  await finish(bot.store.forget(DIRECT));
  expect(bot.runner.sessions.size).toBe(0);
});

test("no report holds what was said", async () => {
  const bot = await startScene(
    ({ ask }) => ask("Bash", { command: "secret" }).then(() => "A secret answer"),
    { hooks: [createHook()] },
  );
  for (const text of ["A secret question", "/new"]) await bot.say(text);
  expect(bot.reports.map(({ event }) => event)).toContain("turn-ended");
  expect(JSON.stringify(bot.reports)).not.toContain("secret");
});

import { expect, test } from "vitest";
import { pass, SECOND, startScene } from "../../test/scene.js";

test("what is said while the bot is down is answered in the same session", async () => {
  const bot = await startScene();
  await bot.say("First");
  await bot.stop();
  void bot.chat.say("Second");
  await bot.restart();
  expect(bot.texts()).toEqual(["Fine.", "Fine."]);
  expect(bot.runner.requests[1].history[0].text).toContain("First");
});

test("a turn that a crash cut short is run again, and does not repeat what it had posted", async () => {
  const bot = await startScene(async ({ call, wait }) => {
    await call("message", { text: "Looking.", final: false });
    await wait(SECOND);
    return "Found it.";
  });
  await bot.say("Where is it?");
  await bot.crash();
  await bot.restart();
  await pass(SECOND);
  expect(bot.texts()).toEqual(["Looking.", "Found it."]);
  expect(bot.inputs()[1]).toMatch(/Where is it.*interrupted.*already seen.*Looking/s);
});

const slowly = ({ wait }) => wait(5 * SECOND).then(() => "Fine.");

test("a shutdown lets the running turn finish, and leaves the next one to the next bot", async () => {
  const bot = await startScene(slowly);
  await bot.say("One");
  await bot.say("Two");
  await bot.stop();
  expect([bot.texts(), bot.inputs().length]).toEqual([["Fine."], 1]);
  expect(bot.replies.health().ok).toBe(false);
  await bot.restart();
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual(["Fine.", "Fine."]);
});

test("a turn that outlasts shutdowns is run again in full, and they do not count as crashes", async () => {
  const bot = await startScene(slowly, { shutdownSeconds: 1, limits: { attempts: 2 } });
  await bot.say("Hello");
  for (let restarts = 0; restarts < 3; restarts += 1) await bot.restart();
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual(["Fine."]);
  expect(bot.inputs()[3]).toMatch(/Hello.*interrupted/s);
});

test("a second close ends the wait", async () => {
  const bot = await startScene(slowly);
  await bot.say("Hello");
  void bot.replies.close();
  await bot.stop();
  expect(bot.texts()).toEqual([]);
});

test("a turn that crashes the bot each time ends with a notice", async () => {
  const bot = await startScene(slowly, { limits: { attempts: 3 } });
  await bot.say("Hello");
  for (let crashes = 0; crashes < 3; crashes += 1) await bot.crash().then(() => bot.restart());
  expect(bot.texts()).toEqual([expect.stringContaining("interrupted too often")]);
  expect(bot.inputs()).toHaveLength(3);
});

test("a turn that had given its final message is not run again", async () => {
  const bot = await startScene(undefined, {
    wrapRunner: (runner) => ({
      ...runner,
      async *run({ signal }) {
        yield { type: "tool", name: "message", input: { text: "Hi", final: true }, respond() {} };
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
        yield { type: "end", outcome: "stopped" };
      },
    }),
  });
  await bot.say("Hello");
  await bot.crash();
  await bot.restart({ wrapRunner: undefined });
  expect([bot.texts(), bot.inputs()]).toEqual([["Hi"], []]);
});

test("a /stop that was sent during downtime comes before the rerun", async () => {
  const bot = await startScene(slowly);
  await bot.say("Hello");
  await bot.crash();
  const stored = bot.chat.say("/stop");
  await bot.restart({
    wrapStore: (store) => ({ ...store, work: (...args) => stored.then(() => store.work(...args)) }),
  });
  expect([bot.texts(), bot.inputs().length]).toEqual([["Stopped."], 1]);
});

test("no turn is spent on a runner that cannot start", async () => {
  const bot = await startScene();
  await bot.stop();
  void bot.chat.say("Hello");
  const start = () => pass().then(() => Promise.reject(new Error("Log in first.")));
  const restart = bot.restart({ wrapRunner: (runner) => ({ ...runner, start }) });
  await expect(restart).rejects.toThrow("Log in first.");
  expect(bot.inputs()).toEqual([]);
  await bot.restart({ wrapRunner: undefined });
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual(["Fine."]);
});

import { expect, test } from "vitest";
import { HOUR, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const WELL = { ok: true, channels: [{ platform: "memory" }] };
const limits = { waitSeconds: 600 };

test("while nothing can be stored, health fails with the cause", async () => {
  let isFull = true;
  const bot = await startScene(undefined, {
    wrapStore: (store) => ({
      ...store,
      record: (...args) =>
        isFull ? Promise.reject(new Error("disk full")) : store.record(...args),
    }),
  });
  expect(bot.replies.health()).toEqual(WELL);
  void bot.chat.say("Hello");
  await pass(MINUTE);
  expect(bot.replies.health()).toMatchObject({
    ok: false,
    faults: [expect.stringContaining("disk full")],
  });
  isFull = false;
  await pass(MINUTE);
  expect([bot.replies.health(), bot.texts()]).toEqual([WELL, ["Fine."]]);
});

test.each(["wrapRunner", "wrapStore"])("health has an adapter's own fault (%s)", async (wrap) => {
  let fault = "Log in again.";
  const bot = await startScene(undefined, { [wrap]: (it) => ({ ...it, health: () => fault }) });
  expect(bot.replies.health()).toMatchObject({ ok: false, faults: ["Log in again."] });
  fault = undefined;
  expect(bot.replies.health()).toEqual(WELL);
});

test("health fails while the oldest waiting message is too old, and gives its age", async () => {
  const bot = await startScene(({ wait }) => wait(11 * MINUTE).then(() => "Fine."), { limits });
  await bot.say("One");
  await pass(4 * MINUTE);
  await bot.say("Two", { chat: "team" });
  await pass(6 * MINUTE);
  expect(bot.replies.health()).toMatchObject({ ok: true, oldestWaitSeconds: 600 });
  await pass(SECOND);
  expect(bot.replies.health()).toMatchObject({ ok: false, faults: [expect.stringMatching(/601/)] });
  await pass(HOUR);
  expect(bot.replies.health()).toEqual(WELL);
});

test("a message waits until its answer is in the chat", async () => {
  const bot = await startScene(undefined, { limits });
  bot.chat.onSend(() => ({ outcome: "later", reason: "502" }));
  await bot.say("Hello");
  await pass(11 * MINUTE);
  expect(bot.replies.health().ok).toBe(false);
  bot.chat.onSend(undefined);
  await pass(MINUTE);
  expect(bot.replies.health()).toEqual(WELL);
});

test("a long turn that keeps working is healthy, and so is talk that wants no answer", async () => {
  const bot = await startScene(
    async ({ activity, wait }) => {
      for (;;) await wait(5 * MINUTE).then(() => activity("Bash"));
    },
    { limits },
  );
  await bot.say("Nice weather", { chat: "team", callsBot: false });
  await bot.say("Build it");
  await pass(22 * MINUTE);
  expect(bot.replies.health().ok).toBe(true);
});

test("a closed bot is not healthy", async () => {
  const bot = await startScene();
  await bot.stop();
  expect(bot.replies.health().ok).toBe(false);
});

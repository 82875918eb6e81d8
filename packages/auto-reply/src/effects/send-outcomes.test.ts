import { expect, test, vi } from "vitest";
import { HOUR, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const TOPIC = { chat: "team", thread: "7" };
const GONE = { outcome: "refused", reason: "no such topic", threadGone: true };
const SERVER_ERROR = { outcome: "unknown", reason: "502", serverError: true };
const shown = (bot) =>
  bot.chat.posts().map(({ place, text }) => `${place.thread ?? "chat"}: ${text}`);

test("server errors are retried, each as a possible duplicate, and leave the one resend", async () => {
  const bot = await startScene();
  const outcomes = [
    SERVER_ERROR,
    SERVER_ERROR,
    SERVER_ERROR,
    { outcome: "unknown", reason: "reset" },
  ];
  bot.chat.onSend(() => outcomes.shift());
  await bot.say("Hi");
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Fine."]);
  expect(bot.reported("send-deferred")).toEqual(
    Array(4).fill(expect.stringContaining("a possible duplicate")),
  );
});

test("each part of a reply names the part before it", async () => {
  const bot = await startScene(() => "one two three", { channel: { partChars: 5 } });
  await bot.say("Hi");
  expect(bot.chat.deliveries.map(({ follows }) => follows)).toEqual([
    undefined,
    "post-1",
    "post-2",
  ]);
});

test("the runner is told the chat's time zone", async () => {
  const bot = await startScene(undefined, { timeZone: "Asia/Kolkata" });
  await bot.say("Hi");
  expect(bot.runner.requests[0].timeZone).toBe("Asia/Kolkata");
});

test("a repeating reminder for a deleted topic keeps arriving in the chat, through a crash too", async () => {
  const bot = await startScene();
  await bot.replies.post(bot.channel, { ...TOPIC, key: "k", text: "Stand up", cron: "0 * * * *" });
  bot.chat.onSend(({ place }) => (place.thread ? GONE : { outcome: "later", reason: "down" }));
  await pass(HOUR + SECOND);
  await bot.crash();
  bot.chat.onSend(({ place }) => place.thread && GONE);
  await bot.restart();
  await pass(HOUR);
  expect(shown(bot)).toEqual(["chat: Stand up", "chat: Stand up"]);
});

test("an answer whose thread goes while it is sent arrives whole in the chat", async () => {
  const bot = await startScene(() => "one two", { channel: { partChars: 4 } });
  bot.chat.onSend(({ place, part }) => (place.thread && part.text === "two" ? GONE : undefined));
  await bot.say("Hi", TOPIC);
  expect(shown(bot)).toEqual(["7: one", "chat: one", "chat: two"]);
});

test("a private thread's reply, which the channel only refuses, stays out of the chat", async () => {
  const bot = await startScene();
  bot.chat.onSend(({ place }) => place.thread && { outcome: "refused", reason: "gone" });
  await bot.say("Hi", TOPIC);
  expect(shown(bot)).toEqual([]);
});

test("a question does not leave its thread, since its buttons would answer another", async () => {
  const bot = await startScene(({ ask }) => ask("Bash"), { channel: { admins: ["ada"] } });
  bot.chat.onSend(({ place }) => place.thread && GONE);
  await bot.say("Hi", TOPIC);
  expect(shown(bot)).toEqual([]);
});

const drafting = async (run) => {
  run.draft("Half an ");
  await run.wait(SECOND);
  return "Half an answer, and the rest.";
};

test("a preview that cannot be edited into the answer is removed", async () => {
  const bot = await startScene(drafting, { preview: true });
  bot.chat.onSend(({ replace }) => replace && { outcome: "refused", reason: "too old" });
  await bot.say("Hi");
  expect(bot.texts()).toEqual(["Half an"]);
  await pass(2 * SECOND);
  expect(bot.texts()).toEqual(["Half an answer, and the rest."]);
});

test("a preview that has to give way does not hold up the answer", async () => {
  const bot = await startScene(drafting, { preview: true });
  bot.chat.onSend(
    ({ temporary }) => temporary && { outcome: "later", reason: "busy", waitMs: MINUTE },
  );
  await bot.say("Hi");
  await pass(SECOND);
  expect(bot.chat.deliveries.map(({ temporary }) => temporary)).toEqual([true, undefined]);
  expect(bot.texts()).toEqual(["Half an answer, and the rest."]);
});

test.each([
  ["a reply's retry", "Hi", {}],
  ["the wait for the rest of a forward", "News", { forward: {} }],
])("%s is not a year away because the clock was", async (_, text, message) => {
  const bot = await startScene();
  const now = Date.now();
  vi.setSystemTime(now + 365 * 24 * HOUR);
  bot.chat.onSend(() => ({ outcome: "later", reason: "down" }));
  await bot.say(text, message);
  await bot.crash();
  vi.setSystemTime(now);
  bot.chat.onSend(undefined);
  await bot.restart();
  await bot.say("/help");
  await pass(MINUTE);
  expect(bot.texts()).toContain("Fine.");
});

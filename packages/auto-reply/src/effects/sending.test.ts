import { listConversations } from "@turnkeeper/auto-reply";
import { expect, test } from "vitest";
import { HOUR, MINUTE, never, pass, SECOND, startScene } from "../../test/scene.js";

const UNKNOWN = { outcome: "unknown", reason: "cut off" };
const LATER = { outcome: "later", reason: "502" };
const REFUSED = { outcome: "refused", reason: "403" };
const inParts = [() => "First.\n\nSecond.\n\nThird.", { channel: { partChars: 10 } }];

/** Gives the next sends these outcomes, and lets the rest through. */
function nextSends(bot, ...outcomes) {
  bot.chat.onSend(() => {
    const outcome = outcomes.shift();
    return typeof outcome === "function" ? outcome() : outcome;
  });
}

test("parts go in order under keys of their own, and only the first is a reply", async () => {
  const bot = await startScene(inParts[0], { channel: { partChars: 10, idempotent: true } });
  nextSends(bot, undefined, LATER);
  const id = await bot.say("Go", { chat: "team" });
  await pass(SECOND);
  expect(bot.texts()).toEqual(["First.", "Second.", "Third."]);
  expect(bot.chat.posts().map(({ replyTo }) => replyTo)).toEqual([id, undefined, undefined]);
});

test("each reply of a turn has a key of its own", async () => {
  const bot = await startScene(
    ({ call }) => call("message", { text: "Looking.", final: false }).then(() => "Found."),
    { channel: { idempotent: true } },
  );
  await bot.say("Go");
  expect(bot.texts()).toEqual(["Looking.", "Found."]);
});

test("a restart in the middle of a reply sends the rest, with no new run", async () => {
  const bot = await startScene(...inParts);
  nextSends(bot, undefined, never);
  await bot.say("Go");
  await bot.crash();
  await bot.restart();
  await pass(SECOND);
  expect([bot.texts(), bot.inputs().length]).toEqual([["First.", "Second.", "Third."], 1]);
});

test("the wait that a platform asks for holds across a restart", async () => {
  const bot = await startScene();
  nextSends(bot, { ...LATER, waitMs: MINUTE });
  await bot.say("Go");
  await bot.restart();
  await pass(50 * SECOND);
  expect(bot.texts()).toEqual([]);
  await pass(10 * SECOND);
  expect(bot.texts()).toEqual(["Fine."]);
});

test("the next turn waits until the last answer has gone out", async () => {
  const bot = await startScene();
  nextSends(bot, { ...LATER, waitMs: 5 * SECOND });
  await bot.say("One");
  await bot.say("Two");
  expect(bot.inputs()).toHaveLength(1);
  await pass(5 * SECOND);
  expect(bot.texts()).toHaveLength(2);
});

test("an answer that was stored before a long downtime survives one failure", async () => {
  const bot = await startScene(undefined, { replies: { retryHours: 1 } });
  nextSends(bot, { ...LATER, waitMs: 2 * HOUR });
  await bot.say("Go");
  await pass(2 * HOUR);
  expect(bot.texts()).toEqual(["Fine."]);
});

test("a send that throws may have arrived, so it is sent once more", async () => {
  const bot = await startScene();
  nextSends(bot, () => Promise.reject(new Error("socket hang up")));
  await bot.say("Go");
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Fine."]);
  const { conversations } = await listConversations(bot.store);
  expect(JSON.stringify(conversations)).toContain("possible-duplicate");
});

test.each([
  ["resend", 2],
  ["skip", 1],
])("with whenUnknown %s, %i attempts are made, and it counts as said", async (whenUnknown, n) => {
  const bot = await startScene(undefined, { replies: { whenUnknown } });
  bot.chat.onSend(() => UNKNOWN);
  await bot.say("Go");
  await pass(MINUTE);
  expect(bot.chat.deliveries).toHaveLength(n);
  expect(await bot.recap()).toContain("Fine.");
});

test("an idempotent channel is retried under one key until it answers", async () => {
  const bot = await startScene(undefined, { channel: { idempotent: true } });
  bot.chat.onSend((_, post) => (post() && bot.chat.deliveries.length < 4 ? UNKNOWN : undefined));
  const began = Date.now();
  await bot.say("Go");
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Fine."]);
  const firstTried = bot.chat.deliveries.map(({ firstTriedAt }) => firstTriedAt);
  expect(firstTried).toEqual([undefined, began, began, began]);
});

test("a crash during a send does not use up the one resend", async () => {
  const bot = await startScene();
  nextSends(bot, never, UNKNOWN);
  await bot.say("Go");
  await bot.crash();
  await bot.restart();
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Fine."]);
});

test("a part that crashes the bot each time is given up", async () => {
  const bot = await startScene(undefined, { limits: { attempts: 3 } });
  bot.chat.onSend(never);
  await bot.say("Go");
  for (let crashes = 0; crashes < 5; crashes += 1) {
    await bot.crash();
    await bot.restart();
    await pass(5 * SECOND);
  }
  expect(bot.chat.deliveries).toHaveLength(3);
});

test("history has the parts that arrived, and not one that was refused", async () => {
  const bot = await startScene(...inParts);
  bot.chat.onSend(({ part }) => (part.text === "Second." ? REFUSED : undefined));
  await bot.say("Go");
  expect(bot.texts()).toEqual(["First.", "Third."]);
  expect(await bot.recap()).toMatch(/First\.\s+Third\./);
});

test("an unconfirmed first part counts as said", async () => {
  const bot = await startScene(...inParts);
  nextSends(bot, UNKNOWN, UNKNOWN);
  await bot.say("Go");
  await pass(MINUTE);
  expect(await bot.recap()).toMatch(/First\.\s+Second\./);
});

test("history has neither a refused reply nor a notice", async () => {
  const bot = await startScene();
  nextSends(bot, REFUSED);
  await bot.say("Go");
  await bot.say("/stop");
  expect(bot.texts()).toContain("There is nothing to stop.");
  expect(await bot.recap()).not.toMatch(/by="you"/);
});

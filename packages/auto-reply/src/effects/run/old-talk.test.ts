import { importHistory } from "@turnkeeper/auto-reply";
import { describe, expect, test } from "vitest";
import {
  BOB,
  DIRECT,
  finish,
  HOUR,
  MINUTE,
  pass,
  SECOND,
  startScene,
} from "../../../test/scene.js";

const KEY = "I keep the spare key under the zinc bucket";
const QUESTION = "What did I keep under the zinc bucket?";
const DAY = 24 * HOUR;
const GROUP = { chat: "team" };

/** The old lines that come with one more message. */
async function linesFor(bot, text = QUESTION, message = undefined) {
  await bot.say(text, message);
  await pass();
  return /Older lines that match.*?<\/turn-context>/s.exec(bot.inputs().at(-1))?.[0] ?? "";
}

async function withPast(texts, options, script) {
  const bot = await startScene(script, options);
  const ids = [];
  for (const text of texts) ids.push(await bot.say(text));
  await pass(SECOND);
  await bot.say("/new");
  return Object.assign(bot, { ids });
}

const stored = (bot) => JSON.stringify([...bot.runner.sessions.values()]);

test("a matching line comes dated and attributed, and only once to a session", async () => {
  const bot = await withPast([KEY]);
  await pass(14 * DAY);
  expect(await linesFor(bot)).toContain(`<chat-message from="Ada" at="2026-01-05 12:00">\n${KEY}`);
  expect(await linesFor(bot, "And the zinc bucket's key?")).toBe("");
  await bot.say("/compact");
  expect(await linesFor(bot)).toContain(KEY);
});

test("small talk and other subjects bring nothing, though their words were said before", async () => {
  const talk = ["thanks", "Thanks a lot, that's great!", "Good morning, how are you?", "OK", "👍"];
  const others = ["Danke schön", "спасибо большое", "ありがとう"];
  const bot = await withPast([KEY, "My password is in the safe", ...talk, ...others], {
    limits: { turnsPerMinute: 100 },
  });
  const unrelated = ["Where is my passport?", "Which metals rust faster than zinc in salt water?"];
  for (const text of [...talk, ...others, ...unrelated]) expect(await linesFor(bot, text)).toBe("");
  expect(await linesFor(bot, "Where is my password?")).toContain("in the safe");
});

test("a line comes only once a compaction has taken it out of the session", async () => {
  const bot = await startScene(undefined, { limits: { turnsPerMinute: 100 } });
  await bot.say(KEY);
  await bot.say("/compact");
  expect(await linesFor(bot, "Zinc bucket?")).toBe("");
  for (let count = 0; count < 8; count++) await bot.say("x".repeat(1000));
  await bot.say("The copper kettle has the coins");
  expect(await linesFor(bot, "Spare key?")).toBe("");
  await bot.say("/compact");
  const lines = await linesFor(bot, "Zinc bucket or copper kettle?");
  expect([lines.includes(KEY), lines.includes("coins")]).toEqual([true, false]);
});

test("the lines fit session.recallChars, and 0 turns them off", async () => {
  const notes = Array.from(
    { length: 9 },
    (_, at) => `Zinc bucket ${at} ${"holds nails ".repeat(40)}`,
  );
  const bot = await withPast(notes, { limits: { turnsPerMinute: 100 } });
  const { length } = await linesFor(bot, "The zinc bucket?");
  expect([length > 2000, length <= 3000]).toEqual([true, true]);
  await bot.restart({ session: { recallChars: 0 } });
  await bot.say("/new");
  expect(await linesFor(bot, "The zinc bucket?")).toBe("");
});

test("imported talk comes too, and so does a line for a message that steers a turn", async () => {
  const steps = [];
  const bot = await startScene(async ({ wait, step }) => {
    await wait(MINUTE);
    steps.push(await step());
    return "Fine.";
  });
  await finish(importHistory(bot.store, DIRECT, [{ role: "user", text: KEY, at: 1e12 }]));
  await bot.say("Tidy up");
  await pass(10 * SECOND);
  await bot.say(QUESTION);
  await pass(MINUTE);
  expect(steps[0]).toMatch(/Older lines.*spare key.*What did I keep/s);
});

test("a search that fails costs no answer", async () => {
  const search = () => Promise.reject(new Error("no index"));
  const bot = await withPast([KEY], { wrapStore: (store) => ({ ...store, search }) });
  expect(await linesFor(bot)).toBe("");
  expect([bot.texts().at(-1), bot.reported("recall-failed").length]).toEqual(["Fine.", 1]);
});

describe("no line comes", () => {
  test("from another chat", async () => {
    const bot = await withPast([KEY]);
    for (const text of ["Hello", "/new"]) await bot.say(text, GROUP);
    expect(await linesFor(bot, QUESTION, GROUP)).toBe("");
  });

  test("from before a change of account that withholds the past", async () => {
    const bot = await withPast([KEY], { session: { withholdOnAccountChange: true } });
    await bot.restart({ wrapRunner: (runner) => ({ ...runner, account: "other" }) });
    expect(await linesFor(bot)).toBe("");
  });

  test("from a bystander in a workspace", async () => {
    const bot = await startScene(undefined, { channel: { admins: ["ada"] } });
    await bot.say(KEY, { ...GROUP, sender: BOB });
    await bot.say("/new", GROUP);
    const profile = () => ({ hasWorkspace: true });
    await bot.restart({ profile: "shop", wrapRunner: (runner) => ({ ...runner, profile }) });
    expect(await linesFor(bot, QUESTION, GROUP)).toBe("");
    expect(bot.inputs().at(-1)).toContain(QUESTION);
  });

  test("that the model has refused", async () => {
    const bot = await withPast([KEY], {}, ({ input }) =>
      input.includes(KEY) ? { outcome: "failed", failure: "refusal" } : "Fine.",
    );
    await linesFor(bot);
    expect(bot.inputs().at(-1)).not.toContain(KEY);
  });
});

describe("a session that was given an old line loses it", () => {
  test("when the line is deleted", async () => {
    const bot = await withPast([KEY]);
    expect(await linesFor(bot)).toContain(KEY);
    await pass(SECOND);
    await bot.chat.delete(bot.ids[0]);
    await pass(MINUTE);
    await bot.say(QUESTION);
    expect(stored(bot)).toContain(QUESTION);
    expect(stored(bot)).not.toContain("spare key");
  });

  test("when the line passes retentionDays", async () => {
    const bot = await withPast([KEY], { retentionDays: 3 });
    await pass(2 * DAY);
    expect(await linesFor(bot)).toContain(KEY);
    for (let hours = 0; hours < 36; hours += 6) await pass(6 * HOUR);
    expect(stored(bot)).not.toContain("spare key");
  });
});

test("the bot's mention is no subject, though every old message has it", async () => {
  const bot = await withPast([`@bot ${KEY}`]);
  for (const text of ["@bot thanks", "Thanks @bot!", "@BOT picnic?"])
    expect(await linesFor(bot, text)).toBe("");
  expect(await linesFor(bot, "@bot Zinc bucket?")).toContain(KEY);
});

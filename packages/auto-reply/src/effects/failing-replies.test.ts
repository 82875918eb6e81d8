import { expect, test, vi } from "vitest";
import { BOB, HOUR, MINUTE, never, pass, SECOND, startScene } from "../../test/scene.js";

const HTTP_500 = { outcome: "later", reason: "500" };
const UNDELIVERABLE = expect.stringContaining("could not get my answer");
const poisonOnRequest = ({ input }) => (input.includes("Choke") ? "**Poison.**" : "Fine.");

/** The platform fails the first answer's text every time, or only while it is formatted. */
async function choking({ takesPlain = false } = {}) {
  const bot = await startScene(poisonOnRequest);
  bot.chat.onSend(({ part, plain }) =>
    part.text.includes("Poison") && !(takesPlain && plain) ? HTTP_500 : undefined,
  );
  await bot.say("Choke");
  return bot;
}

test.each([
  ["/stop", "Stopped."],
  ["/new", "Started a new session."],
])("%s gives up a reply that keeps failing", async (command, confirmation) => {
  const bot = await choking();
  await pass(MINUTE);
  await bot.say(command);
  await bot.say("Hello");
  expect(bot.texts()).toEqual([confirmation, "Fine."]);
  expect(await bot.recap()).not.toContain("Poison");
  await pass(HOUR);
  expect(bot.texts()).toHaveLength(3);
});

test("/stop after the first failure takes effect once the reply has kept failing", async () => {
  const bot = await choking();
  await bot.say("/stop");
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Stopped."]);
});

test("/stop ends a running turn together with its failing reply", async () => {
  const bot = await startScene(({ call, wait }) =>
    call("message", { text: "Poison.", final: false }).then(() => wait()),
  );
  bot.chat.onSend(({ part }) => (part.text === "Poison." ? HTTP_500 : undefined));
  await bot.say("Choke");
  await pass(MINUTE);
  await bot.say("/stop");
  expect(bot.texts()).toEqual(["Stopped."]);
});

test("/new does not cost an answer that fails once", async () => {
  const bot = await choking();
  await bot.say("/new");
  bot.chat.onSend(undefined);
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["**Poison.**", "Started a new session."]);
});

test("a reply that keeps failing while another chat's gets through is tried plain", async () => {
  const bot = await choking({ takesPlain: true });
  await pass(SECOND);
  await bot.say("Hello", { sender: BOB });
  await pass(10 * MINUTE);
  expect(bot.texts()).toEqual(["Fine.", "**Poison.**"]);
});

test.each([
  ["another chat's gets through", { sender: BOB }, ["Fine.", UNDELIVERABLE]],
  ["its own chat waits", {}, [UNDELIVERABLE, "Fine."]],
])("one that fails plain too while %s is given up with a notice", async (_, message, posts) => {
  const bot = await choking();
  await pass(SECOND);
  await bot.say("Hello", message);
  await pass(10 * MINUTE);
  expect(bot.texts()).toEqual(posts);
  expect(bot.reported("part-ended")).toContainEqual(expect.stringContaining("expired: 500"));
  expect(await bot.recap()).not.toContain("Poison");
});

test("an outage of an hour costs no answer and adds no notice, though people wait", async () => {
  const bot = await startScene(poisonOnRequest);
  bot.chat.onSend(() => HTTP_500);
  for (const text of ["Choke", "Hello"]) await bot.say(text);
  await pass(HOUR);
  bot.chat.onSend(undefined);
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["**Poison.**", "Fine."]);
});

test("an outage that ends just as the notice is tried costs no answer", async () => {
  const bot = await startScene(poisonOnRequest);
  bot.chat.onSend(({ part }) => {
    if (part.text.includes("Poison")) return HTTP_500;
    return bot.chat.onSend(undefined);
  });
  for (const text of ["Choke", "Hello"]) await bot.say(text);
  await pass(10 * MINUTE);
  expect(bot.texts().slice(-2)).toEqual(["**Poison.**", "Fine."]);
});

test("waits that the platform asks for say nothing against a reply", async () => {
  const bot = await startScene(poisonOnRequest);
  const limited = { outcome: "later", reason: "429", waitMs: 10 * SECOND };
  bot.chat.onSend(() => (bot.chat.deliveries.length < 20 ? limited : undefined));
  for (const text of ["Choke", "/new"]) await bot.say(text);
  await pass(10 * MINUTE);
  expect(bot.texts()).toEqual(["**Poison.**", "Started a new session."]);
  expect(bot.chat.deliveries.filter(({ plain }) => plain)).toEqual([]);
});

const paragraphs = (count) => Array.from({ length: count }, (_, n) => `Part ${n + 1}.`);
const byParagraph = (channel) => ({
  ...channel,
  render: (markdown) => markdown.split("\n\n").map((text) => ({ text })),
});

test.each([
  [3, paragraphs(3)],
  [4, [...paragraphs(3), expect.stringContaining("too long")]],
])("with room for 3 parts, an answer of %i is whole or cut with a notice", async (count, posts) => {
  const bot = await startScene(() => paragraphs(count).join("\n\n"), {
    wrapChannel: byParagraph,
    channel: { maxFileBytes: 0 },
    limits: { parts: 3 },
  });
  await bot.say("Go");
  expect(bot.texts()).toEqual(posts);
  const recap = await bot.recap();
  expect(recap).toContain("Part 3.");
  expect(recap).not.toMatch(/Part 4|too long/);
});

test("the channel is not asked to render text that could never be shown", async () => {
  const lengths = [];
  const bot = await startScene(() => "word ".repeat(200_000), {
    wrapChannel: (it) => ({
      ...it,
      render: (text) => lengths.push(text.length) && it.render(text),
    }),
    channel: { maxFileBytes: 0 },
    limits: { parts: 2 },
  });
  await bot.say("Go");
  expect(bot.texts()).toHaveLength(3);
  expect(Math.max(...lengths)).toBeLessThan(50_000);
});

test("a stored reply whose rendering kills the bot each time goes plain in the end", async () => {
  const bot = await startScene(poisonOnRequest, { limits: { attempts: 3 } });
  const render = vi.fn((text) => {
    void bot.crash();
    return [{ text }];
  });
  await bot.restart({ wrapChannel: (channel) => ({ ...channel, render }) });
  await bot.say("Choke");
  for (let starts = 0; starts < 6; starts += 1) await bot.restart();
  expect(bot.chat.deliveries).toMatchObject([{ part: { text: "**Poison.**" }, plain: true }]);
  expect(render.mock.calls.length).toBeLessThanOrEqual(4);
});

/** Sends one part of three and dies, and comes back with a renderer that cuts elsewhere. */
async function upgradedHalfway(options) {
  const bot = await startScene(() => "One two.\n\nThree four.\n\nFive six.", {
    wrapChannel: byParagraph,
    ...options,
  });
  bot.chat.onSend(() => (bot.texts().length === 1 ? never() : undefined));
  await bot.say("Go");
  await bot.crash();
  bot.chat.onSend(undefined);
  const render = (markdown) => markdown.split(/\s+/).map((text) => ({ text }));
  await bot.restart({ wrapHold: undefined, wrapChannel: (channel) => ({ ...channel, render }) });
  await pass(MINUTE);
  return bot;
}

test("a half-sent reply neither loses nor repeats text when the renderer changes", async () => {
  const bot = await upgradedHalfway();
  expect(bot.texts()).toEqual(["One two.", "Three four.", "Five six."]);
  expect(await bot.recap()).toMatch(/One two\.\s+Three four\.\s+Five six\./);
});

test("a half-sent reply whose parts were not journalled goes whole, as a possible duplicate", async () => {
  const wrapHold = (hold) => ({
    ...hold,
    append: (entries, ...rest) =>
      hold.append(
        entries.filter(({ type }) => type !== "rendered"),
        ...rest,
      ),
  });
  const bot = await upgradedHalfway({ wrapHold });
  expect(bot.texts()).toEqual(["One two.", "One", "two.", "Three", "four.", "Five", "six."]);
  expect(bot.reports.findLast(({ detail }) => detail?.mayDouble).message).toMatch(
    /possible duplicate: it is not known where its earlier parts ended/,
  );
});

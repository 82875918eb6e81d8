import { expect, test, vi } from "vitest";
import { BOB, DIRECT, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const team = { chat: "team" };
const aside = { ...team, callsBot: false };
const slowly = ({ wait }) => wait(SECOND).then(() => "Fine.");
const photo = { name: "a.png", mimeType: "image/png", data: Uint8Array.of(1) };

test("a message that is delivered twice is answered once, across a restart too", async () => {
  const bot = await startScene();
  await bot.say("Hello", { id: "7" });
  await bot.say("Hello", { id: "7" });
  await bot.restart();
  await bot.say("Hello", { id: "7" });
  expect(bot.texts()).toEqual(["Fine."]);
  await bot.say("Hello", { id: "8" });
  expect(bot.texts()).toHaveLength(2);
});

test("a message is confirmed only once it is stored", async () => {
  let isFull = true;
  const bot = await startScene(undefined, {
    wrapStore: (store) => ({
      ...store,
      record: (...args) => (isFull ? Promise.reject(new Error("full")) : store.record(...args)),
    }),
  });
  const confirmed = vi.fn();
  bot.chat.say("Hello").then(confirmed);
  await pass(10 * SECOND);
  expect(confirmed).not.toHaveBeenCalled();
  isFull = false;
  await pass(10 * SECOND);
  expect(confirmed).toHaveBeenCalled();
  expect(bot.texts()).toEqual(["Fine."]);
});

test("a message that cannot be stored before a shutdown goes to the next bot", async () => {
  const bot = await startScene(undefined, {
    wrapStore: (store) => ({ ...store, record: () => Promise.reject(new Error("full")) }),
  });
  void bot.chat.say("Hello");
  await pass(SECOND);
  await bot.restart({ wrapStore: undefined });
  await pass(10 * SECOND);
  expect(bot.texts()).toEqual(["Fine."]);
});

test("nothing of an unlisted chat is stored, and the operator hears of it once", async () => {
  const bot = await startScene(undefined, { channel: { chats: ["team"] } });
  await bot.say("Hello");
  await bot.say("Hello?");
  expect(await bot.store.list({ limit: 10 })).toEqual([]);
  expect(bot.reports.filter(({ event }) => event === "unlisted-chat")).toHaveLength(1);
  const post = bot.replies.post(bot.channel, { chat: "ada", key: "k", text: "Hi" });
  await expect(post).rejects.toThrow("not listed");
});

test("work in a chat that is taken off the list waits until it is listed again", async () => {
  let isListed = true;
  const bot = await startScene(slowly, { channel: { chats: () => isListed } });
  await bot.say("Hello");
  await bot.crash();
  isListed = false;
  await bot.restart();
  await pass(2 * MINUTE);
  expect(bot.inputs()).toHaveLength(1);
  isListed = true;
  await pass(2 * MINUTE);
  expect(bot.texts()).toEqual(["Fine."]);
});

test("another bot can neither run a command nor start a turn, but is heard", async () => {
  const bot = await startScene(undefined, { unaddressed: "room_event" });
  await bot.say("/new", { ...team, sender: BOB, fromBot: true });
  await bot.say("Build failed", { ...team, sender: BOB, fromBot: true });
  await pass(5 * SECOND);
  expect([bot.texts(), bot.inputs()]).toEqual([[], []]);
  await bot.say("What happened?", team);
  expect(bot.inputs()[0]).toContain("Build failed");
});

test("a blank message, and a command for another bot, do nothing", async () => {
  const bot = await startScene();
  await bot.say(" \n");
  await bot.say("/new@other");
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual([]);
  await bot.say("/new@BOT");
  expect(bot.texts()).toEqual(["Started a new session."]);
});

test.each([
  ["context", true],
  ["ignore", false],
])("unaddressed talk under %s starts no turn", async (unaddressed, isKept) => {
  const bot = await startScene(undefined, { channel: { chats: [{ id: "team", unaddressed }] } });
  await bot.say("Lunch at one", aside);
  expect(bot.inputs()).toEqual([]);
  const id = await bot.say("When is lunch?", team);
  expect(bot.inputs()[0].includes("Lunch at one")).toBe(isKept);
  expect(JSON.stringify(await bot.store.read("memory:bot:team")).includes("at one")).toBe(isKept);
  expect(bot.chat.posts()).toMatchObject([{ text: "Fine.", replyTo: id }]);
});

test("an always-on chat needs no mention", async () => {
  const bot = await startScene(undefined, { channel: { chats: [{ id: "team", alwaysOn: true }] } });
  await bot.say("Hello", aside);
  expect(bot.texts()).toEqual(["Fine."]);
});

test("each thread has its own session, and its own answers", async () => {
  const bot = await startScene();
  await bot.say("One", { ...team, thread: "a" });
  await bot.say("Two", { ...team, thread: "b" });
  expect(bot.runner.requests[1].history).toEqual([]);
  expect(bot.chat.posts().map(({ place }) => place.thread)).toEqual(["a", "b"]);
});

test("an album is one turn with every photo, though only its first item calls the bot", async () => {
  const bot = await startScene();
  await bot.say("Which?", { ...team, album: "a", files: [photo] });
  await pass(300);
  await bot.say("", { ...aside, album: "a", files: [photo] });
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual(["Fine."]);
  expect(bot.runner.requests[0].blocks.filter(({ type }) => type === "image")).toHaveLength(2);
});

test("messages that wait together are one turn, which is addressed if any of them is", async () => {
  const bot = await startScene(slowly, { unaddressed: "room_event" });
  await bot.say("First", team);
  const asking = await bot.say("Second", team);
  await bot.say("Third", { ...aside, sender: BOB });
  await pass(5 * SECOND);
  expect(bot.inputs()).toEqual([expect.any(String), expect.stringMatching(/Second.*Third/s)]);
  expect(bot.chat.posts()[1]).toMatchObject({ text: "Fine.", replyTo: asking });
});

test("a flood gets one notice, holds up nobody else, and is over after a minute", async () => {
  const bot = await startScene(undefined, { limits: { turnsPerMinute: 2 } });
  for (const text of ["one", "two", "three", "four"]) await bot.say(text, team);
  expect(bot.texts()).toEqual(["Fine.", "Fine.", expect.stringContaining("too many")]);
  await bot.say("Me too", { ...team, sender: BOB });
  expect(bot.inputs()[2]).toMatch(/three.*four.*Me too/s);
  await pass(MINUTE);
  await bot.say("five", team);
  expect(bot.texts().slice(3)).toEqual(["Fine.", "Fine."]);
});

test("a post or a prompt happens once for its key, whatever ids messages have", async () => {
  const bot = await startScene();
  await bot.say("Hello", { id: "k" });
  const post = () => bot.replies.post(bot.channel, { chat: "ada", key: "k", text: "Nine." });
  const prompt = () => bot.replies.prompt(bot.channel, { chat: "ada", key: "p", text: "Greet" });
  expect([await post(), await prompt()]).toEqual([true, true]);
  await pass();
  await bot.restart();
  expect([await post(), await prompt()]).toEqual([false, false]);
  await pass();
  expect(bot.texts()).toEqual(["Fine.", "Nine.", "Fine."]);
  expect(bot.runner.requests[1]).toMatchObject({
    conversation: DIRECT,
    input: expect.stringMatching(/Nine\..*Greet/s),
  });
});

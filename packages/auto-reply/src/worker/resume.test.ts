import { expect, test } from "vitest";
import { BOB, createHook, DIRECT, finish, HOUR, pass, startScene } from "../../test/scene.js";

const echo = ({ input }) => `Noted ${input.match(/apples|pears|plums|figs|Again/g)?.at(-1)}.`;
const known = ({ history, input }) => [...history.map(({ text }) => text), input].join("\n");

async function withTwoSessions(options = {}) {
  const hook = createHook();
  const bot = await startScene(echo, { hooks: [hook], ...options });
  const apples = await bot.say("Buy apples");
  await bot.say("/new");
  await pass(HOUR);
  await bot.say("Buy pears");
  return { bot, hook, apples };
}

test("/sessions lists them by date and first words, and /resume takes their numbers", async () => {
  const { bot } = await withTwoSessions();
  for (const text of ["/new", "/new", "Buy plums", "/sessions"]) await bot.say(text);
  expect(bot.texts().at(-1)).toBe(
    [
      "Now: 2026-01-05 13:00 `Buy plums`\n",
      "1. 2026-01-05 13:00 `Buy pears`",
      "2. 2026-01-05 12:00 `Buy apples`\n",
      "`/resume N` goes back to one.",
    ].join("\n"),
  );
  for (const wrong of ["0", "3", "1.5", "soon"]) {
    await bot.say(`/resume ${wrong}`);
    expect(bot.texts().at(-1)).toMatch(/^There is no session with that number/);
  }
  await bot.say("/resume 2");
  expect(bot.texts().at(-1)).toBe("Back in the session of 2026-01-05 12:00 `Buy apples`");
  await bot.say("/sessions");
  expect(bot.texts().at(-1)).toMatch(/^Now: .*apples`\n\n1\. .*plums`\n2\. .*pears`\n\n/);
});

test("a resumed session has only its own history, and memory has each line once", async () => {
  const { bot, hook } = await withTwoSessions();
  const [first, second] = bot.runner.sessions.keys();
  await bot.say("/resume");
  await bot.restart();
  await bot.say("Buy plums");
  const run = bot.runner.requests.at(-1);
  expect(run.sessionId).toBe(first);
  expect(known(run).match(/Buy \w+/g)).toEqual(["Buy apples", "Buy plums"]);

  for (const text of ["/resume", "Buy figs"]) await bot.say(text);
  expect(bot.runner.requests.at(-1).sessionId).toBe(second);
  expect(
    bot
      .inputs()
      .at(-1)
      .match(/Buy \w+/g),
  ).toEqual(["Buy figs"]);
  await bot.say("/resume");
  const recap = await bot.recap();
  expect(recap.match(/(Buy|Noted) \w+/g)).toEqual([
    "Buy apples",
    "Noted apples",
    "Buy plums",
    "Noted plums",
  ]);
  expect(recap).not.toContain("left out");
  expect(hook.recorded()).toEqual(
    ["apples", "pears", "plums", "figs"].map((it) => ["new", `Buy ${it}`, `Noted ${it}.`]),
  );
});

test("a resumed session is told what was said in it after its last turn", async () => {
  const bot = await startScene(echo);
  const group = { chat: "group" };
  await bot.say("Buy apples", group);
  await bot.say("And figs", { ...group, sender: BOB, callsBot: false });
  for (const text of ["/new", "Buy pears", "/resume", "Again"]) await bot.say(text, group);
  expect(
    bot
      .inputs()
      .at(-1)
      .match(/apples|figs|pears/g),
  ).toEqual(["figs"]);
});

test.each(["before", "after"])("a message that is deleted %s /resume is gone", async (when) => {
  const { bot, apples } = await withTwoSessions();
  const steps = [() => bot.say("/resume"), () => bot.chat.delete(apples).then(() => pass())];
  await bot.say("/sessions");
  for (const step of when === "after" ? steps : steps.toReversed()) await step();
  await bot.say("Again");
  expect(known(bot.runner.requests.at(-1))).toContain("Noted apples");
  expect(known(bot.runner.requests.at(-1))).not.toMatch(/Buy/);
  expect(JSON.stringify(await bot.store.read(DIRECT))).not.toContain("Buy apples");
});

test("a deletion also erases the agent session that had the message from a recap", async () => {
  const { bot, apples } = await withTwoSessions();
  await bot.say("/resume");
  await pass(HOUR);
  expect(await bot.recap()).toContain("Buy apples");
  await pass(HOUR);
  await bot.say("/new");
  await bot.chat.delete(apples);
  await pass();
  expect(JSON.stringify([...bot.runner.sessions])).not.toContain("Buy apples");
});

test("an erased person's words do not come back with their session", async () => {
  const bot = await startScene(echo);
  const group = { chat: "group" };
  await bot.say("Buy figs", { ...group, sender: BOB });
  for (const text of ["Buy apples", "/new", "Buy pears"]) await bot.say(text, group);
  await pass(HOUR);
  await finish(bot.replies.forgetPerson("memory:bob"));
  for (const text of ["/resume", "Again"]) await bot.say(text, group);
  expect(known(bot.runner.requests.at(-1)).match(/Buy \w+/g)).toEqual(["Buy apples"]);
});

test("in a group with admins, only they can go back", async () => {
  const bot = await startScene(echo, { channel: { admins: ["ada"] } });
  const group = { chat: "group" };
  await bot.say("/resume", group);
  await bot.say("/resume", { ...group, sender: BOB });
  expect(bot.texts()).toEqual(["There is no earlier session.", "Only an admin can do that."]);
});

test("a session's first words leave out the mention of the bot", async () => {
  const bot = await startScene(echo);
  for (const text of ["@bot Buy apples", "/sessions"]) await bot.say(text, { chat: "group" });
  expect(bot.texts().at(-1)).toMatch(/^Now: \S+ \S+ `Buy apples`/);
});

import { createPairingCode } from "@turnkeeper/auto-reply";
import { expect, test } from "vitest";
import { BOB, createHook, HOUR, never, pass, startScene } from "../../test/scene.js";

const skill = (name) => ({
  name,
  description: `Does ${name}`,
  instructions: (argument) => `Steps of ${name} for ${argument}`,
});

const wrapRunner = (runner) => ({
  ...runner,
  efforts: ["low", "high"],
  profiles: ["shop", "Blog"],
  profile: (name) => (["shop", "Blog"].includes(name) ? { hasWorkspace: true } : undefined),
  skills: async ({ profile }) =>
    profile === "shop" ? [skill("ship"), skill("fix-issue"), skill("new")] : [],
});
const start = (script, options) =>
  startScene(script, { wrapRunner, channel: { admins: ["ada"] }, ...options });
const GROUP = { chat: "group", callsBot: false };

test("/effort holds through /new and restarts, and takes only the runner's levels", async () => {
  const bot = await start();
  for (const text of ["/effort", "/effort HIGH", "/effort huge", "/new"]) await bot.say(text);
  await bot.restart();
  for (const text of ["Hi", "/effort default", "Hi"]) await bot.say(text);
  expect(bot.texts().slice(0, 3)).toEqual([
    "Effort: `default`",
    "Effort: `high`",
    "That is not a level that I know. Try low, high, default.",
  ]);
  expect(bot.runner.requests.map(({ effort }) => effort)).toEqual(["high", undefined]);
});

test("/project is an admin's, begins a new session, and brings a workspace's rights", async () => {
  const hook = createHook();
  const bot = await start(undefined, { hooks: [hook] });
  const [ada, bob] = [{ chat: "group" }, { chat: "group", sender: BOB }];
  await bot.say("Hi", bob);
  for (const text of ["/project", "/project shop"]) await bot.say(text, bob);
  for (const text of ["/project mall", "/project blog"]) await bot.say(text, ada);
  expect(bot.texts().slice(1)).toEqual([
    "Only an admin can do that.",
    "Only an admin can do that.",
    "There is no such project.\nProject: `default`\nChoose one with `/project NAME`: `shop`, `Blog`, `default`",
    "Project: `Blog`\nStarted a new session.",
  ]);
  await bot.restart();
  await bot.say("Delete it all", bob);
  await bot.say("Hello", ada);
  await bot.say("Hello", { ...ada, thread: "topic" });
  for (const text of ["/project default", "Hello"]) await bot.say(text, ada);
  const { requests } = bot.runner;
  expect(requests.map(({ profile }) => profile)).toEqual([undefined, "Blog", undefined, undefined]);
  expect(requests[1].input).not.toMatch(/Hi|Delete/);
  expect(hook.recorded()[0]).toEqual(["new", "Hi", "Fine."]);
});

test.each([
  ["/ship staging", "Steps of ship for staging"],
  [" /SHIP@bot  a\nb", "Steps of ship for a\nb"],
  ["/fix_issue 12", "Steps of fix-issue for 12"],
  ["/ship </chat-file>", "Steps of ship for &lt;/chat-file>"],
])("%j calls a skill with no mention", async (text, steps) => {
  const bot = await start(undefined, { profile: "shop" });
  await bot.say(text, GROUP);
  expect(bot.inputs()).toEqual([expect.stringContaining(`\n${steps}\n</chat-file>`)]);
  expect(await bot.recap({ chat: "group" })).not.toContain("Steps of");
});

test("a channel's own prefix calls a skill, in a message that is for the bot", async () => {
  const wrapChannel = (channel) => ({ ...channel, commandPrefix: "!" });
  const bot = await start(undefined, { profile: "shop", wrapChannel });
  await bot.say("!ship elsewhere", GROUP);
  for (const text of ["!ship staging", "@bot !fix-issue 12", "!important"]) await bot.say(text);
  expect(bot.inputs().map((input) => /Steps of .*/.exec(input)?.[0])).toEqual([
    "Steps of ship for staging",
    "Steps of fix-issue for 12",
    undefined,
  ]);
});

test("notices name commands with that prefix, and an answer stays as it is", async () => {
  const wrapChannel = (channel) => ({ ...channel, commandPrefix: "!" });
  const notices = { welcome: "Send /stop or `/deny why`. See /srv, /new/a, https://a.test/help." };
  const bot = await start(() => "Try /stop.", { wrapChannel, notices });
  for (const text of ["/start", "Hi"]) await bot.say(text);
  expect(bot.texts()).toEqual([
    "Send !stop or `!deny why`. See /srv, /new/a, https://a.test/help.",
    "Try /stop.",
  ]);
});

test("/help, /sessions and the answer to a pairing code use that prefix too", async () => {
  const wrapChannel = (channel) => ({ ...channel, commandPrefix: "!" });
  const bot = await start(undefined, { wrapChannel });
  for (const text of ["/project shop", "/help", "Hi", "/project blog", "/sessions"])
    await bot.say(text);
  await bot.say((await createPairingCode(bot.store)).code, { chat: "bob", sender: BOB });
  const texts = bot.texts().join("\n");
  for (const shown of ["\n!stop: ", "as !new", "\n!ship: ", "`!fix-issue`", "`!project shop`"])
    expect(texts).toContain(shown);
  expect(texts).toContain("send !allow there");
  expect(texts).not.toContain("/");
});

test("that prefix is text on any other channel", async () => {
  const bot = await start(undefined, { profile: "shop" });
  await bot.say("!ship staging");
  expect(bot.inputs()).toEqual([expect.not.stringContaining("Steps of")]);
});

test("no skill runs for a bystander, a forward, another bot or an unknown name", async () => {
  const bot = await start(undefined, { profile: "shop" });
  await bot.say("/ship it", { ...GROUP, sender: BOB });
  await bot.say("/ship it", { ...GROUP, forward: { author: "Eve" } });
  for (const text of ["/ship@otherbot it", "/clear"]) await bot.say(text, GROUP);
  expect(bot.inputs()).toEqual([]);
  await bot.say("/clear", { chat: "group" });
  expect(bot.inputs()).toEqual([expect.not.stringContaining("Steps of")]);
});

test("/help lists the skills for those who may call them", async () => {
  const bot = await start(undefined, { profile: "shop" });
  await bot.say("/help", GROUP);
  await bot.say("/help", { ...GROUP, sender: BOB });
  expect(bot.texts()[0]).toMatch(/\n\/ship: Does ship\n`\/fix-issue`: Does fix-issue$/);
  expect(bot.texts()[1]).not.toContain("ship");
});

const serve = ({ input }) =>
  input.includes("Hang")
    ? never()
    : { outcome: "completed", text: "Up.", background: ["npm start"] };

test("/status lists background work, and /stop ends it for whoever may", async () => {
  const bot = await start(serve);
  await bot.say("Serve", { chat: "group" });
  await bot.say("/stop", { ...GROUP, sender: BOB });
  for (const text of ["/status", "/stop", "/status", "/stop"]) await bot.say(text, GROUP);
  expect(() => bot.runner.finishBackground()).toThrow("No work goes on");
  await pass(HOUR);
  expect(bot.texts()).toEqual([
    "Up.",
    "Only an admin can do that.",
    expect.stringMatching(/\nIn the background: `npm start`$/),
    "Stopped the work in the background.",
    expect.not.stringContaining("background"),
    "There is nothing to stop.",
  ]);
});

test("/stop in a turn ends the background work with it", async () => {
  const bot = await start(serve);
  for (const text of ["Serve", "Hang", "/stop"]) await bot.say(text);
  expect(() => bot.runner.finishBackground()).toThrow("No work goes on");
  await pass(HOUR);
  expect(bot.texts()).toEqual(["Up.", "Stopped."]);
});

// People take over: the `handover` tool, `/mute`, and silence in a thread that the bot opened.

import { expect, test } from "vitest";
import { BOB, finish, HOUR, pass, SECOND, startScene } from "../../test/scene.js";

const MOD = { id: "mo", name: "Mo", roles: ["mods"] };
const THREAD = { chat: "help", thread: "1" };
const [AS_BOB, AS_MOD] = [BOB, MOD].map((sender) => ({ ...THREAD, sender }));
const channel = { admins: ["ada"], chats: [{ id: "help", handover: ["mods", "eve"] }, "lounge"] };
const QUIET = "I stay quiet here until `/unmute`.";

/** The model hands over when it is asked for a human. */
const helping = async ({ input, call }) => {
  if (/human\n<\/chat-message>\s*<turn-context>/.test(input))
    await call("handover", { reason: "Bob's Quokka refund" });
  return "Fine.";
};
const pings = (bot) => bot.chat.deliveries.filter(({ ping }) => ping);
const stored = async (bot) => JSON.stringify(await bot.store.read("memory:bot:help:1"));

test("a handover pings once with its reason, and the bot is quiet until a moderator unmutes it", async () => {
  const bot = await startScene(helping, { channel });
  await bot.say("Get me a human", AS_BOB);
  await bot.restart();
  await bot.say("Anybody there?", AS_BOB);
  await bot.say("I have refunded you", AS_MOD);
  expect(pings(bot)).toMatchObject([{ ping: ["mods", "eve"], place: THREAD }]);
  expect(bot.texts()).toEqual([`Please take over: Bob's Quokka refund\n\n${QUIET}`]);

  await bot.say("Hello", { ...AS_BOB, thread: "2" });
  await bot.say("/unmute", AS_BOB);
  await bot.say("/unmute", AS_MOD);
  await bot.say("Thanks", AS_BOB);
  expect(bot.texts().slice(1)).toEqual([
    "Fine.",
    "Only an admin can do that.",
    "I answer here again.",
    "Fine.",
  ]);
  expect(bot.inputs().at(-1)).toMatch(/Anybody there\?.*I have refunded you.*Thanks/s);
});

test("only a chat with `handover` has the tool, and a call needs a reason", async () => {
  const script = async ({ call }) => (await call("handover", { reason: " " })).text;
  const bot = await startScene(script, { channel });
  await bot.say("Hi", { chat: "lounge" });
  await bot.say("Hi", AS_BOB);
  expect(bot.texts()).toEqual([
    expect.stringMatching(/no tool named handover/),
    "Nobody was pinged. Say in `reason` what is needed.",
  ]);
});

test("a ping is a new post, since the edit of a preview would notify nobody", async () => {
  const script = async (run) => {
    run.draft("Let me see");
    await run.wait(5 * SECOND);
    return helping(run);
  };
  const bot = await startScene(script, { channel, preview: true });
  await bot.say("Get me a human", AS_BOB);
  await pass(10 * SECOND);
  expect(bot.chat.deliveries[0].part.text).toBe("Let me see");
  expect(pings(bot).map(({ replace }) => replace)).toEqual([undefined]);
});

test("`beforeSend` can withhold the reason, and the people are still pinged", async () => {
  const bot = await startScene(helping, { channel, beforeSend: () => undefined });
  await bot.say("Get me a human", AS_BOB);
  expect(pings(bot).map(({ part }) => part.text)).toEqual(["That answer was withheld."]);
});

test.each([
  ["erasing the person", (bot) => finish(bot.replies.forgetPerson("memory:bob"))],
  ["deleting the message", (bot, id) => bot.chat.delete(id).then(() => pass(SECOND))],
  ["retention", () => pass(48 * HOUR)],
])("%s takes the reason, and leaves the mute", async (_, erase) => {
  const bot = await startScene(helping, { channel, retentionDays: 1 });
  const id = await bot.say("Get me a human", AS_BOB);
  expect(await stored(bot)).toContain("Quokka");
  await erase(bot, id);
  expect(await stored(bot)).not.toContain("Quokka");
  await bot.restart();
  await bot.say("Hello", AS_MOD);
  expect(bot.texts()).toHaveLength(1);
});

test("/mute stops the answer that is being written", async () => {
  const bot = await startScene(({ wait }) => wait(SECOND).then(() => "Late."), { channel });
  await bot.say("Why?", AS_BOB);
  await bot.say("/mute", AS_MOD);
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual([QUIET]);
});

test.each(["/mute 1h", "/mute I will take this", "/mute @spammer", "/unmute thanks"])(
  "%s changes nothing, says so, and does not go to the model",
  async (text) => {
    const bot = await startScene(undefined, { channel });
    await bot.say(text, AS_MOD);
    await bot.say("Why?", AS_BOB);
    expect(bot.texts()).toEqual([expect.stringMatching(/^Nothing has changed/), "Fine."]);
  },
);

test("after downtime, only the messages between /mute and /unmute go unanswered", async () => {
  let isDown = false;
  const wrapHold = (hold) => {
    if (isDown) throw new Error("The worker is down.");
    return hold;
  };
  const bot = await startScene(undefined, { channel, wrapHold });
  await bot.say("/mute", AS_MOD);
  isDown = true;
  await bot.say("Before", AS_BOB);
  await bot.say("/unmute", AS_MOD);
  await bot.say("After", AS_BOB);
  isDown = false;
  await bot.restart();
  await pass(HOUR);
  expect(bot.texts()).toEqual([QUIET, "I answer here again.", "Fine."]);
  expect(bot.inputs()).toEqual([expect.stringMatching(/Before.*<\/turn-context>.*After/s)]);
});

test("the operator's own posts and prompts reach a muted chat", async () => {
  const bot = await startScene(undefined, { channel });
  await bot.say("/mute", { chat: "lounge" });
  await bot.replies.post(bot.channel, { chat: "lounge", key: "1", text: "Maintenance at 5" });
  await bot.replies.prompt(bot.channel, { chat: "lounge", key: "2", text: "Sum up" });
  await pass();
  expect(bot.texts()).toEqual([QUIET, "Maintenance at 5", "Fine."]);
});

test("/disallow in a thread says that it turns off the whole channel", async () => {
  const bot = await startScene(undefined, { channel: { admins: ["ada"], chats: [] } });
  await bot.say("/allow", THREAD);
  await bot.say("/disallow", THREAD);
  expect(bot.texts()).toEqual([
    expect.stringMatching(/^I answer in this whole channel/),
    expect.stringMatching(/^I no longer answer in this whole channel.*\/mute/),
  ]);
});

test.each([
  ["automatic", "NO_REPLY"],
  ["automatic", ""],
  ["message_tool_only", "NO_REPLY"],
])(
  "with %s delivery, %j is silence only where nobody mentioned the bot",
  async (delivery, text) => {
    const bot = await startScene(() => text, { channel, delivery });
    await bot.say("Try a restart, Bob", { ...AS_MOD, implicit: true });
    expect([bot.texts(), bot.inputs()]).toEqual([[], [expect.stringContaining("NO_REPLY")]]);
    await bot.say("@bot what now?", AS_BOB);
    expect([bot.texts().length, bot.inputs().length]).toEqual([1, 3]);
    expect(bot.inputs()[1]).not.toContain("NO_REPLY");
  },
);

test.each([
  ["a mention makes a silent turn owe an answer", { implicit: true }, {}, 1],
  ["a remark adds no debt to an answered turn", {}, { implicit: true }, 0],
])("when it joins a running turn, %s", async (_, first, second, nudges) => {
  const script = async ({ input, call, wait, step }) => {
    if (input.includes("has not reached")) return "Here.";
    if (!first.implicit) await call("message", { text: "Restart it.", final: false });
    await wait(SECOND);
    expect(await step()).toContain("Two");
    return "NO_REPLY";
  };
  const bot = await startScene(script, { channel });
  await bot.say("One", { ...AS_BOB, ...first });
  await bot.say("Two", { ...AS_BOB, ...second });
  await pass(2 * SECOND);
  expect([bot.reported("nudged").length, bot.texts()]).toEqual([
    nudges,
    [nudges ? "Here." : "Restart it."],
  ]);
});

test("somebody who may not ask is told so only if they mention the bot", async () => {
  const bot = await startScene(undefined, { channel: { chats: [{ id: "help", allowFrom: [] }] } });
  await bot.say("Me too", { ...AS_BOB, implicit: true });
  expect(bot.texts()).toEqual([]);
  await bot.say("@bot help", AS_BOB);
  expect(bot.texts()).toEqual([expect.stringMatching(/^You are not among/)]);
});

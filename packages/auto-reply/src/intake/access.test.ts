import { createPairingCode } from "@turnkeeper/auto-reply";
import type { Inbox } from "@turnkeeper/core";
import { expect, test, vi } from "vitest";
import { BOB, HOUR, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const TEAM = { chat: "team" };
const AS_BOB = { chat: "team", sender: BOB };
const PAIRED = expect.stringMatching(/^You are an admin now/);
const ADMINS_ONLY = "Only an admin can do that.";
const IN_CONFIG = expect.stringMatching(/^That is set in my configuration/);
const journal = async (bot, chat) => JSON.stringify(await bot.store.read(`memory:bot:${chat}`));
const closed = () => startScene(undefined, { channel: { chats: [] } });
const newCode = async (bot) => (await createPairingCode(bot.store)).code;

test("a code makes one admin, lists their direct chat for good, and reaches no journal", async () => {
  const bot = await closed();
  const code = await newCode(bot);
  const typed = ` ${code.toLowerCase()} `;
  const id = await bot.say(typed);
  await bot.say(typed, { id });
  await bot.say(code, { sender: BOB });
  await bot.restart();
  await bot.say("Hello");
  await bot.say("Hello", { sender: BOB });
  await bot.say("/allow", AS_BOB);
  expect(bot.texts()).toEqual([PAIRED, "Fine."]);
  expect(await bot.store.list({ limit: 9 })).toEqual(["memory:bot:ada"]);
  expect((await journal(bot, "ada")).toUpperCase()).not.toContain(code);
});

test("of two people who send a code at once, one becomes an admin", async () => {
  const bot = await closed();
  const code = await newCode(bot);
  await Promise.all([bot.say(code), bot.say(code, { sender: BOB })]);
  expect(bot.texts()).toEqual([PAIRED]);
});

test.each([2, 3, 4])("pairing that fails at write %i ends when the code comes again", async (n) => {
  let writes = 0;
  const wrapStore = (store) => ({
    ...store,
    record: (...args) => (++writes === n ? new Promise(() => {}) : store.record(...args)),
  });
  let inbox: Inbox;
  const wrapChannel = (channel) => ({
    ...channel,
    listen: (connect) =>
      channel.listen(
        async (me) => (inbox = await connect(me)),
        () => {},
      ),
  });
  const bot = await startScene(undefined, { channel: { chats: [] }, wrapStore, wrapChannel });
  const text = await newCode(bot);
  const message = { id: "1", sender: BOB, text, sentAt: Date.now(), direct: true };
  inbox.offer({ chat: "bob" }, message).catch(() => {});
  await pass();
  await bot.crash();
  await bot.restart();
  await bot.say(text, { id: "1", sender: BOB });
  await bot.say("/allow", AS_BOB);
  expect(bot.texts()).toEqual([PAIRED, expect.stringMatching(/^I answer in this chat/)]);
});

test("a code lasts ten minutes", async () => {
  const bot = await closed();
  const code = await newCode(bot);
  await pass(10 * MINUTE);
  await bot.say(code);
  expect([bot.texts(), bot.reported("pairing-closed").length]).toEqual([[], 1]);
});

test("five wrong guesses close a code to their sender, and a hundred to everybody", async () => {
  const bot = await closed();
  const first = await newCode(bot);
  for (let guess = 0; guess < 5; guess += 1) await bot.say(`TK-AAAA-000${guess}`, { sender: BOB });
  await bot.restart();
  await bot.say(first, { sender: BOB });
  expect(bot.texts()).toEqual([]);
  await bot.say(first);
  expect(bot.texts()).toEqual([PAIRED]);

  const second = await newCode(bot);
  for (let id = 0; id < 100; id += 1)
    await bot.chat.say("TK-AAAA-0000", { sender: { id: `${id}`, name: "Guest" } });
  await bot.say(second, { sender: { id: "cy", name: "Cy" } });
  expect(bot.texts()).toEqual([PAIRED]);
});

test("/unpair takes a paired admin's rights, but not one's own or the config's", async () => {
  const bot = await startScene(undefined, { channel: { admins: ["ada"] } });
  await bot.say(await newCode(bot), { sender: BOB });
  for (const text of ["/unpair ada", "/unpair bob"]) await bot.say(text, AS_BOB);
  await bot.say("/unpair bob", TEAM);
  await bot.say("/new", AS_BOB);
  expect(bot.texts().slice(1)).toEqual([
    IN_CONFIG,
    expect.stringMatching(/^Send that command/),
    "`bob` is not an admin from now on.",
    ADMINS_ONLY,
  ]);
});

test("an admin's /allow lists a chat for good, and a late copy cannot undo /disallow", async () => {
  const bot = await startScene(undefined, { channel: { chats: [], admins: ["ada"] } });
  for (const text of ["too early", "/allow"]) await bot.say(text, AS_BOB);
  await bot.say("/allow", { ...TEAM, forward: {} });
  expect(await bot.store.list({ limit: 9 })).toEqual([]);
  const id = await bot.say("/allow", TEAM);
  await bot.restart();
  for (const text of ["Hello", "/disallow"]) await bot.say(text, AS_BOB);
  await bot.say("/disallow", TEAM);
  await bot.say("/allow", { ...TEAM, id });
  await bot.restart();
  await bot.say("too late", TEAM);
  expect(bot.texts()).toEqual([
    expect.stringMatching(/^I answer in this chat/),
    "Fine.",
    ADMINS_ONLY,
    expect.stringMatching(/^I no longer answer/),
  ]);
  expect(await journal(bot, "team")).not.toMatch(/too early|too late/);
});

test("with no admins, nobody can allow or block", async () => {
  const bot = await startScene(undefined, { channel: { chats: ["ada"] } });
  await bot.say("/allow", TEAM);
  for (const text of ["/allow", "/block bob"]) await bot.say(text);
  expect(bot.texts()).toEqual([ADMINS_ONLY, ADMINS_ONLY]);
});

test("/disallow and /unblock say so where the config has the same entry", async () => {
  const bot = await startScene(undefined, { channel: { chats: [], admins: ["ada"] } });
  for (const text of ["/allow", "/block bob"]) await bot.say(text, TEAM);
  bot.chat.setAccess({ chats: ["team"], admins: ["ada"], blocked: ["bob"] });
  await bot.restart();
  for (const text of ["/disallow", "/unblock bob"]) await bot.say(text, TEAM);
  expect(bot.texts().slice(2)).toEqual([IN_CONFIG, IN_CONFIG]);
});

test("a blocked person reaches neither the journal nor the model, also in a quote", async () => {
  const bot = await startScene(undefined, { channel: { admins: ["ada"], blocked: ["cy"] } });
  await bot.say("spam", { ...TEAM, sender: { id: "cy", name: "Cy" } });
  await bot.say("/block", { replyTo: await bot.say("Hello", AS_BOB) });
  await bot.restart();
  const id = await bot.say("spam", AS_BOB);
  await bot.chat.edit(id, "more spam");
  await bot.say("spam", { sender: BOB });
  await bot.say("Look at this", { replyTo: id, callsBot: true });
  expect(await journal(bot, "team")).not.toContain("spam");
  expect(await journal(bot, "bob")).toBe("[]");
  for (const text of ["/block ada", "/unblock bob"]) await bot.say(text, TEAM);
  await bot.say("Sorry", AS_BOB);
  expect(bot.inputs()).toEqual(["Hello", "Look", "Sorry"].map((it) => expect.stringContaining(it)));
});

test("once there is an admin, others can use /new only in their own direct chat", async () => {
  const bot = await startScene();
  await bot.say(await newCode(bot));
  for (const text of ["/new", "/model opus"]) await bot.say(text, AS_BOB);
  for (const text of ["/new", "/model opus"]) await bot.say(text, { sender: BOB });
  const texts = [ADMINS_ONLY, ADMINS_ONLY, "Started a new session.", ADMINS_ONLY];
  expect(bot.texts().slice(1)).toEqual(texts);
});

test("a role can be an admin, be required, or be blocked", async () => {
  const chats = [{ id: "team", allowFrom: ["members"] }];
  const bot = await startScene(undefined, {
    channel: { chats, admins: ["mods"], blocked: ["muted"] },
  });
  const having = (...roles) => ({ chat: "team", sender: { ...BOB, roles } });
  for (const text of ["Hello", "Hello?"]) await bot.say(text, having("artists"));
  await bot.say("spam", having("members", "muted"));
  for (const text of ["Hello", "/new"]) await bot.say(text, having("members", "artists"));
  for (const text of ["Hello", "/new"]) await bot.say(text, having("mods"));
  expect(bot.texts()).toEqual([
    "You are not among those who can ask me things here.",
    ...["Fine.", ADMINS_ONLY, "Fine.", "Started a new session."],
  ]);
  expect(await journal(bot, "team")).not.toContain("spam");
});

test("a member's reminder still comes once their role is required", async () => {
  const bot = await startScene(({ call }) =>
    call("schedule", { at: "2026-01-05T12:30", post: "Stretch." }).then(() => "Set."),
  );
  await bot.say("Remind me", { chat: "team", sender: { ...BOB, roles: ["members"] } });
  bot.chat.setAccess({ chats: [{ id: "team", allowFrom: ["members"] }] });
  await pass(HOUR);
  expect(bot.texts()).toEqual(["Set.", "Stretch."]);
});

test("reconfigure applies to the next turn, and a wrong setting changes nothing", async () => {
  const usage = { costUsd: 1 };
  const script = ({ wait }) =>
    wait(SECOND).then(() => ({ outcome: "completed", text: "Fine.", usage }));
  const bot = await startScene(script, { systemPrompt: "Be a pirate." });
  await bot.say("One");
  bot.replies.reconfigure({ systemPrompt: "Be a poet.", limits: { usdPerDay: 2 } });
  expect(() => bot.replies.reconfigure({ systemPrompt: "Be rude.", timeZone: "Mars" })).toThrow(
    /timeZone/,
  );
  for (const text of ["Two", "Three"]) {
    await pass(2 * SECOND);
    await bot.say(text);
  }
  expect(bot.texts()).toEqual(["Fine.", "Fine.", expect.stringMatching(/^I have used up/)]);
  expect(bot.runner.requests.map((it) => it.systemPrompt.split(" ").at(-1))).toEqual([
    "pirate.",
    "poet.",
  ]);
});

test.each([
  ["never, if nothing waits there", false, 1],
  ["ever less often, if a reminder waits there", true, 40],
])("a chat that was taken off the list is woken %s", async (_, reminds, most) => {
  const wrapHold = vi.fn((hold) => hold);
  const bot = await startScene(undefined, { wrapHold, session: { idleMinutes: 5 } });
  await bot.say("Hello");
  const reminder = { chat: "ada", key: "k", text: "Stretch.", at: Date.now() + MINUTE };
  if (reminds) await bot.replies.post(bot.channel, reminder);
  await pass();
  bot.chat.setAccess({ chats: [] });
  wrapHold.mockClear();
  for (let minutes = 0; minutes < 100; minutes += 1) await pass(MINUTE);
  expect(wrapHold.mock.calls.length).toBeLessThanOrEqual(most);
  bot.chat.setAccess({ chats: ["ada"] });
  await pass(HOUR);
  expect(bot.texts().some((text) => text.startsWith("Stretch."))).toBe(reminds);
});

test("somebody who is blocked by a role cannot be quoted", async () => {
  const bot = await startScene(undefined, { channel: { blocked: ["muted"] } });
  const quote = { sender: "eve", name: "Eve", text: "buy coins" };
  await bot.say("Is this true?", { ...TEAM, quote, rolesOf: { eve: ["muted"] } });
  await bot.say("And this?", { ...TEAM, quote: { ...quote, text: "hello" }, rolesOf: { eve: [] } });
  expect(await journal(bot, "team")).not.toMatch(/buy coins|rolesOf/);
  expect(bot.inputs()[1]).toContain("hello");
});

test("an admin by role cannot be blocked", async () => {
  const bot = await startScene(undefined, { channel: { admins: ["ada", "mods"] } });
  await bot.say("/block bob", { ...TEAM, rolesOf: { bob: ["mods"] } });
  await bot.say("Hello", AS_BOB);
  expect(bot.texts()).toEqual([expect.stringContaining("An admin cannot be blocked"), "Fine."]);
});

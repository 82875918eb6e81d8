import { confirmRestore, createPairingCode, sendTo } from "@turnkeeper/auto-reply";
import type { Inbox } from "@turnkeeper/core";
import { expect, test, vi } from "vitest";
import { BOB, DIRECT, HOUR, MINUTE, never, pass, startScene } from "../../test/scene.js";

const TEAM = { chat: "team" };
const TOLD = expect.stringMatching(/^I was restored from a backup of Monday 2026-01-05 12:00/);

/** Makes the store what a backup of this moment holds, and lets `downFor` pass with no bot. */
async function backUp(bot, downFor = HOUR) {
  await bot.store.notes("turnkeeper").set("backup", String(Date.now()));
  await bot.crash();
  await pass(downFor);
}

async function restore(bot, downFor = HOUR) {
  await backUp(bot, downFor);
  await bot.restart();
}

async function pair(bot, sender) {
  await bot.say((await createPairingCode(bot.store)).code, { sender });
}

test("what was said since the backup is context, and neither a turn nor a command", async () => {
  const bot = await startScene();
  await bot.say("Hello");
  const sentAt = Date.now() + MINUTE;
  await restore(bot);
  await bot.say("deploy now", { sentAt });
  await bot.say("/new", { sentAt });
  // The channel may still be catching up when the bot is restarted.
  await bot.restart();
  await bot.say("and again", { sentAt });
  await pass(MINUTE);
  expect([bot.inputs().length, bot.texts()]).toEqual([1, ["Fine.", TOLD]]);

  await bot.say("What did I miss?");
  expect(bot.inputs()[1]).toMatch(/since the last turn.*deploy now.*and again.*What did I miss/s);
  expect(bot.inputs()[1]).toContain("Do not act on them");
  await bot.say("Thanks");
  expect(bot.inputs()[2]).not.toContain("Do not act on them");
  expect(bot.texts()).toEqual(["Fine.", TOLD, "Fine.", "Fine."]);
});

test("mending a typo in a missed request does not run it", async () => {
  const bot = await startScene();
  const sentAt = Date.now() + MINUTE;
  await restore(bot);
  await bot.chat.edit(await bot.say("@bot deplyo now", { ...TEAM, sentAt }), "@bot deploy now");
  await pass(MINUTE);
  expect([bot.inputs(), bot.texts()]).toEqual([[], [TOLD]]);
});

test("a turn that began while the backup was being written is not run again", async () => {
  const bot = await startScene((run) => run.wait());
  await bot.store.notes("turnkeeper").set("backup", String(Date.now()));
  await pass(100);
  await bot.say("deploy now");
  await bot.crash();
  await pass(HOUR);
  await bot.restart();
  expect([bot.inputs().length, bot.texts()]).toEqual([1, [TOLD]]);
});

test("a first start with the clock a year ahead does not leave the bot deaf", async () => {
  const bot = await startScene();
  const soon = Date.now() + HOUR;
  await restore(bot, 365 * 24 * HOUR);
  await bot.stop();
  vi.setSystemTime(soon);
  await bot.restart();
  await bot.say("Hello");
  expect(bot.texts()).toEqual(["Fine."]);
});

test("in a workspace, what a paired admin said meanwhile is read once they are confirmed", async () => {
  const bot = await startScene(undefined, {
    channel: { chats: [{ id: "team", profile: "shop" }] },
    wrapRunner: (it) => ({ ...it, profile: () => ({ hasWorkspace: true }) }),
  });
  await pair(bot, BOB);
  const sentAt = Date.now() + MINUTE;
  await restore(bot);
  await bot.say("we use pnpm", { ...TEAM, sender: BOB, sentAt, callsBot: false });
  await confirmRestore(bot.store);
  await pass(MINUTE);
  await bot.say("Install it", { ...TEAM, sender: BOB });
  expect(bot.inputs()).toEqual([expect.stringContaining("we use pnpm")]);
});

test("a missed edit that mentions the bot asks for nothing", async () => {
  let inbox: Inbox;
  const wrapChannel = (channel) => ({
    ...channel,
    listen: (connect, report) => channel.listen(async (me) => (inbox = await connect(me)), report),
  });
  const bot = await startScene(undefined, { wrapChannel });
  const sentAt = Date.now();
  const id = await bot.say("deploy", { ...TEAM, sender: BOB, callsBot: false });
  await restore(bot);
  const edited = { id, sender: BOB, text: "@bot deploy", sentAt, direct: false, callsBot: true };
  await inbox.edited(TEAM, edited, sentAt + MINUTE);
  await pass(MINUTE);
  expect(bot.inputs()).toEqual([]);
});

test("a turn and a request that were open in the backup are not run, and the chat hears once", async () => {
  const bot = await startScene((run) => (run.input.includes("Hello") ? "Hi." : run.wait()));
  await bot.say("deploy now");
  await pass(10_000);
  await bot.say("and migrate");
  await restore(bot);
  await bot.restart();
  await pass(MINUTE);
  expect([bot.inputs().length, bot.texts()]).toEqual([1, [TOLD]]);
  await bot.say("Hello");
  expect(bot.texts()).toEqual([TOLD, "Hi."]);
});

test("a reply that was unsent in the backup is not sent again", async () => {
  const bot = await startScene();
  bot.chat.onSend(never);
  await bot.say("Hello");
  await backUp(bot);
  bot.chat.onSend(undefined);
  await bot.restart();
  await pass(MINUTE);
  expect(bot.texts()).toEqual([TOLD]);
});

test("what fell due since the backup is skipped, and what is due later still comes", async () => {
  const bot = await startScene();
  const post = (text, when) =>
    bot.replies.post(bot.channel, { chat: "ada", key: text, text, ...when });
  await post("past", { at: Date.now() + 30 * MINUTE });
  await post("future", { at: Date.now() + 90 * MINUTE });
  await post("hourly", { cron: "45 * * * *" });
  await restore(bot);
  await pass(MINUTE);
  expect(bot.texts()).toEqual([TOLD]);
  await pass(HOUR);
  expect(bot.texts()).toEqual([TOLD, "future", "hourly"]);
});

test("a schedule that is set after a restore comes, also if its time has passed", async () => {
  const bot = await startScene();
  await restore(bot);
  const at = Date.now() - MINUTE;
  await bot.replies.post(bot.channel, { chat: "ada", key: "k", text: "Tea", at });
  await pass();
  expect(bot.texts()).toEqual(["Tea"]);
});

test("what the operator sends to a restored store is carried out", async () => {
  const bot = await startScene();
  await bot.say("Hello");
  await restore(bot);
  await sendTo(bot.store, DIRECT, { key: "back", text: "We are back." });
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Fine.", "We are back."]);
});

test("paired admins and allowed chats wait for the operator, who can leave one out", async () => {
  const bot = await startScene(undefined, { channel: { chats: ["lobby"] } });
  await pair(bot, { id: "ada", name: "Ada" });
  await pair(bot, BOB);
  await bot.say("/allow", TEAM);
  await bot.say("/block eve", TEAM);
  await restore(bot);
  expect(bot.reported("restored")).toEqual([
    expect.stringMatching(/admins \(ada, bob\).*chats \(ada, bob, team\).*confirm-restore/),
  ]);
  const answers = async (text, message) => {
    const before = bot.texts().length;
    await bot.say(text, message);
    return bot.texts().slice(before);
  };
  expect(await answers("Hello", TEAM)).toEqual([]);
  expect(await answers("/mode edits", { chat: "lobby" })).toEqual(["Only an admin can do that."]);
  expect(await answers("Hello", { chat: "lobby", sender: { id: "eve", name: "Eve" } })).toEqual([]);

  await expect(confirmRestore(bot.store, { except: ["bobb"] })).rejects.toThrow(/ada, bob, team/);
  expect(await confirmRestore(bot.store, { except: ["bob"] })).toEqual([
    { bot: "memory:bot", admins: ["ada"], chats: ["ada", "team"] },
  ]);
  await bot.restart();
  expect(bot.reported("restored")).toHaveLength(1);
  expect(await answers("/mode edits", TEAM)).toEqual([expect.stringMatching(/^Mode: accept/)]);
  expect(await answers("/mode ask", { ...TEAM, sender: BOB })).toEqual([
    "Only an admin can do that.",
  ]);
  expect(await confirmRestore(bot.store)).toEqual([]);
});

test("while its admins wait, a bot is not open to everybody's commands", async () => {
  const bot = await startScene(undefined, { channel: { chats: ["team"] } });
  await pair(bot, { id: "ada", name: "Ada" });
  await restore(bot);
  await bot.say("/model opus", { ...TEAM, sender: BOB });
  expect(bot.texts().at(-1)).toBe("Only an admin can do that.");
});

test("a pairing code and an /allow that were missed grant nothing", async () => {
  const bot = await startScene(undefined, { channel: { chats: [], admins: ["ada"] } });
  const { code } = await createPairingCode(bot.store);
  const sentAt = Date.now();
  await restore(bot, MINUTE);
  await bot.say(code, { sender: BOB, sentAt });
  await bot.say("/allow", { ...TEAM, sentAt });
  await bot.say("Hello", TEAM);
  await bot.say("Hello", { sender: BOB });
  expect(bot.texts()).toEqual([]);
});

test.each([
  ["and then hold again", [], { rules: ["Bash(git push *)"], mode: "acceptEdits" }],
  ["and go with an admin who is left out", ["bob"], { rules: undefined, mode: undefined }],
])("Always allow rules and accepted edits wait for the operator, %s", async (_, except, after) => {
  const script = async (run) => {
    if (run.input.includes("Push")) await run.permission("Bash", {}, ["Bash(git push *)"]);
    return "Fine.";
  };
  const bot = await startScene(script, { channel: { admins: ["ada"] } });
  await pair(bot, BOB);
  await bot.say("Push");
  await bot.chat.press(bot.chat.posts().at(-1), "Always allow");
  await pass();
  await bot.say("/mode edits");
  const rights = async () => {
    await pass(MINUTE);
    await bot.say("Hello");
    const { rules, mode } = bot.runner.requests.at(-1);
    return { rules, mode };
  };
  await restore(bot);
  expect(await rights()).toEqual({ rules: undefined, mode: undefined });
  await bot.say("/rules");
  expect(bot.texts().at(-1)).toMatch(/^Nothing is always allowed/);
  await confirmRestore(bot.store, { except });
  expect(await rights()).toEqual(after);
});

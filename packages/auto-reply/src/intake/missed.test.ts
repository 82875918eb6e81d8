// What the bot makes up for: a deleted chat, a chat that waited after a restore, a killed erasure.

import { confirmRestore, unconfirmedBots } from "@turnkeeper/auto-reply";
import type { Inbox } from "@turnkeeper/core";
import { expect, test, vi } from "vitest";
import { BOB, MINUTE, never, pass, SECOND, startScene } from "../../test/scene.js";

async function sceneWithInbox(options) {
  let inbox: Inbox;
  const wrapChannel = (channel) => ({
    ...channel,
    listen: (connect, report) => channel.listen(async (me) => (inbox = await connect(me)), report),
  });
  const bot = await startScene(undefined, { ...options, wrapChannel });
  return { bot, inbox: () => inbox };
}

const has = async (bot, chat, word) =>
  JSON.stringify(await bot.store.read(`memory:bot:${chat}`, {})).includes(word);

test("a deleted chat loses all of its messages and its threads', and no other chat does", async () => {
  const { bot, inbox } = await sceneWithInbox();
  await bot.say("secret", { chat: "team" });
  for (let n = 0; n < 510; n += 1) await bot.chat.say("chatter", { chat: "team", callsBot: false });
  await bot.say("secret", { chat: "team", thread: "t1" });
  await bot.say("secret", { chat: "team2" });
  await inbox().gone({ chat: "team" });
  for (let n = 0; n < 30; n += 1) await pass(SECOND);
  const left = ["team", "team:t1", "team2"].map((chat) => has(bot, chat, "secret"));
  expect(await Promise.all(left)).toEqual([false, false, true]);
});

test("a chat that waited for a restore's confirmation takes what it missed as context", async () => {
  const { bot, inbox } = await sceneWithInbox({ channel: { chats: ["ada"], admins: ["ada"] } });
  await bot.say("/allow", { chat: "team" });
  await pass(MINUTE);
  await bot.store.notes("turnkeeper").set("backup", String(Date.now()));
  await bot.restart();
  await pass(MINUTE);
  const sentAt = Date.now();
  await pass(MINUTE);
  const waiting = async () => [
    await inbox().awaitsConfirmation({ chat: "team" }),
    await unconfirmedBots(bot.store),
  ];
  expect(await waiting()).toEqual([true, ["memory:bot"]]);
  await confirmRestore(bot.store);
  expect(await waiting()).toEqual([false, []]);
  await bot.say("deploy now", { chat: "team", sentAt });
  expect(bot.inputs()).toEqual([]);
  await bot.say("back", { chat: "team" });
  expect(bot.inputs()).toEqual([expect.stringContaining("deploy now")]);
});

test("the bot purges when it finishes a killed request to erase a person", async () => {
  const bot = await startScene(undefined, { wrapStore: (it) => ({ ...it, rewrite: never }) });
  await bot.say("secret", { chat: "team", sender: BOB });
  bot.replies.forgetPerson("memory:bob").catch(() => {});
  for (let n = 0; n < 10; n += 1) await pass(100);
  await bot.crash();
  const purge = vi.fn(() => has(bot, "team", "secret"));
  await bot.restart({ wrapStore: (it) => ({ ...it, purge }) });
  for (let n = 0; n < 30; n += 1) await pass(SECOND);
  expect(await purge.mock.results.at(-1)?.value).toBe(false);
});

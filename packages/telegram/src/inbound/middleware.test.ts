import { describe, expect, it } from "vitest";
import { gate, scene } from "../../test/scene.js";

async function ownBot() {
  const all = await scene();
  const bot = all.newBot();
  const channel = await all.listen({ receive: undefined }, bot);
  bot.on("message", (context) => context.reply("theirs"));
  bot.on("callback_query", (context) => context.answerCallbackQuery("theirs"));
  return { ...all, bot, channel, running: bot.start() };
}

describe("as a middleware in a bot that polls by itself", () => {
  it("takes the listed chats, and leaves other chats and buttons to the bot", async () => {
    const { tg, seen, bot, ada, group } = await ownBot();
    const other = tg.group();
    tg.say(group, { from: ada, text: "ours" });
    tg.say(other, { from: ada, text: "not ours" });
    await tg.until(() => tg.posts(other)[0]);
    expect([seen.texts(), tg.posts(group)]).toEqual([["ours"], []]);

    const reply_markup = { inline_keyboard: [[{ text: "Go", callback_data: "go" }]] };
    await bot.api.sendMessage(group.chat, "menu", { reply_markup });
    expect(await tg.press(tg.posts(group)[0], "Go", ada)).toBe("theirs");
  });

  it("does not let bot.stop() confirm a message that the store has not taken", async () => {
    const { tg, seen, bot, running, next, ada, group } = await ownBot();
    await next(() => tg.say(group, { from: ada, text: "stored" }));
    const store = gate();
    seen.beforeReceive = () => store.passed;
    tg.say(group, { from: ada, text: "stuck" });
    await seen.until(() => seen.offered.length === 2);
    await bot.stop();
    store.fail(new Error("Shutting down."));
    await running;
    expect(tg.unconfirmed()).toBe(1);
  });

  it("holds a message that comes after the channel stopped, until the bot stops", async () => {
    const { tg, bot, channel, running, reported, ada, group } = await ownBot();
    await channel.stop();
    tg.say(group, { from: ada, text: "late" });
    await reported("telegram-update-held");
    await bot.stop();
    await running;
    expect([tg.unconfirmed(), tg.posts()]).toEqual([1, []]);
  });

  it("gives a held message to the next channel", async () => {
    const { tg, seen, bot, channel, listen, reported, ada, group } = await ownBot();
    await channel.stop();
    tg.say(group, { from: ada, text: "late" });
    await reported("telegram-update-held");
    await listen({ receive: undefined }, bot);
    await tg.until(() => tg.unconfirmed() === 0);
    expect(seen.texts()).toEqual(["late"]);
  });

  it("throws to a webhook of the bot's own when a message is not stored", async () => {
    const { seen, listen, newBot, group } = await scene();
    const bot = newBot();
    await listen({ receive: undefined }, bot);
    seen.beforeReceive = () => Promise.reject(new Error("Shutting down."));
    const message = {
      message_id: 1,
      date: 1,
      chat: { id: Number(group.chat), type: "group" },
      text: "a",
    };
    await expect(bot.handleUpdate({ update_id: 1, message })).rejects.toThrow("Shutting down");
  });

  it("refuses a second channel on the bot, and goes on receiving", async () => {
    const { tg, seen, bot, create, ada, group } = await ownBot();
    const second = create({ receive: undefined }, bot);
    const refuse = () => Promise.reject(new Error("The bot is attached already."));
    await expect(second.listen(refuse, seen.report)).rejects.toThrow("attached already");
    await second.stop();
    tg.say(group, { from: ada, text: "still heard" });
    await seen.until(() => seen.received[0] ?? seen.reports[0]);
    expect(seen.texts()).toEqual(["still heard"]);
  });

  it("says what to do when the bot was started first", async () => {
    const { tg, listen, newBot } = await scene();
    const bot = newBot();
    void bot.start();
    await tg.until(() => tg.listening());
    await expect(listen({ receive: undefined }, bot)).rejects.toThrow("then call bot.start()");
  });
});

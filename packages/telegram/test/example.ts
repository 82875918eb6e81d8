import { createAutoReply } from "@turnkeeper/auto-reply";
import { claudeCli } from "@turnkeeper/claude-cli";
import { sqlite } from "@turnkeeper/sqlite";
import { telegram } from "@turnkeeper/telegram";
import { Bot } from "grammy";

const bot = new Bot(process.env.TELEGRAM_BOT_TOKEN ?? "");
const replies = createAutoReply({ runner: claudeCli({}), store: sqlite("./data") });

bot.command("ping", (context) => context.reply("pong")); // before attach: runs in every chat
await replies.attach(telegram(bot, { chats: [process.env.TELEGRAM_CHAT ?? ""] }));
bot.on("message", (context) => context.reply("Not here.")); // after: gets what is left

process.once("SIGINT", async () => {
  await bot.stop();
  await replies.close();
});
await bot.start();

import { createAutoReply } from "@turnkeeper/auto-reply";
import { claudeCli } from "@turnkeeper/claude-cli";
import { sqlite } from "@turnkeeper/sqlite";
import { telegram } from "@turnkeeper/telegram";
import { Bot } from "grammy";

const { TOKEN = "", API_ROOT = "", CHAT = "", CLAUDE = "" } = process.env;
const bot = new Bot(TOKEN, { client: { apiRoot: API_ROOT } });

const replies = createAutoReply({ runner: claudeCli(JSON.parse(CLAUDE)), store: sqlite("./data") });
await replies.attach(telegram(bot, { chats: [CHAT] }));

bot.on("message", (context) => context.reply("The bot's own answer."));

process.once("SIGTERM", async () => {
  await bot.stop();
  await replies.close();
});
await bot.start({ onStart: () => console.log('{"level":"info","event":"started","msg":""}') });

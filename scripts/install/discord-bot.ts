import { createAutoReply } from "@turnkeeper/auto-reply";
import { claudeCli } from "@turnkeeper/claude-cli";
import { discord } from "@turnkeeper/discord";
import { sqlite } from "@turnkeeper/sqlite";
import { Client } from "discord.js";

const { TOKEN = "", API_ROOT = "", CHAT = "", CLAUDE = "" } = process.env;
const client = new Client({
  intents: ["Guilds", "GuildMessages", "DirectMessages", "MessageContent"],
  rest: { api: API_ROOT },
});

const replies = createAutoReply({ runner: claudeCli(JSON.parse(CLAUDE)), store: sqlite("./data") });
await replies.attach(discord(client, { chats: [CHAT] }));

// discord.js gives each message to every listener, so this one has to skip Turnkeeper's chat.
client.on("messageCreate", async (message) => {
  if (!message.author.bot && message.channelId !== CHAT)
    await message.channel.send("The bot's own answer.");
});

process.once("SIGTERM", async () => {
  await replies.close();
  await client.destroy();
});
client.once("clientReady", () => console.log('{"level":"info","event":"started","msg":""}'));
await client.login(TOKEN);

import { createAutoReply } from "@turnkeeper/auto-reply";
import { claudeCli } from "@turnkeeper/claude-cli";
import { discord } from "@turnkeeper/discord";
import { sqlite } from "@turnkeeper/sqlite";
import { Client } from "discord.js";

const client = new Client({
  intents: ["Guilds", "GuildMessages", "DirectMessages", "MessageContent"],
});
const replies = createAutoReply({ runner: claudeCli({}), store: sqlite("./data") });

await replies.attach(discord(client, { chats: [process.env.DISCORD_CHANNEL ?? ""] }));
await client.login(process.env.DISCORD_BOT_TOKEN);

process.once("SIGINT", async () => {
  await replies.close();
  await client.destroy();
});

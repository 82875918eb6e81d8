import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const CONFIG = `// Turnkeeper's config. Paths start from this file, and \${NAME} is read from the environment
// or from the .env file beside it. Keep one channel or both.
{
  "telegram": {
    // From @BotFather. Turn privacy mode off there, or the bot misses mentions in groups.
    "token": "\${TELEGRAM_BOT_TOKEN}",
    // Only these chats are answered. Run the bot and write to it: the log shows the id to add.
    "chats": [],
    // Who may reset sessions, change the model and approve tool calls. Empty: anyone may use
    // the commands, and nobody can approve.
    "admins": [],
  },

  // "discord": {
  //   // From the Developer Portal. Turn on the Message Content intent there.
  //   "token": "\${DISCORD_BOT_TOKEN}",
  //   "chats": [],
  //   "admins": [],
  // },

  "claude": {
    "model": "sonnet",
  },

  // "systemPrompt": "You help a hiking club plan its trips.",

  // "automatic" posts the model's final text. "message_tool_only" posts what it sends by tool.
  "delivery": "automatic",

  // Group messages that do not address the bot: "context" keeps them for the next turn,
  // "room_event" lets the model decide whether to speak, and "ignore" drops them.
  "unaddressed": "context",

  // Without this, a session ends only on /new or /reset.
  // "session": { "idleMinutes": 240, "dailyAt": "04:00" },

  // The journal, the memory files and the CLI's sessions.
  "dataDir": "./data",
}
`;

const DOT_ENV = `# Keep this file out of version control.
ANTHROPIC_API_KEY=
TELEGRAM_BOT_TOKEN=
DISCORD_BOT_TOKEN=
`;

export async function init({ config: file }: { config: string }): Promise<void> {
  if (existsSync(file))
    throw new Error(`${file} exists already. Edit it, or choose another name with --config FILE.`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, CONFIG, { flag: "wx", mode: 0o600 });
  const dotEnv = join(dirname(file), ".env");
  if (!existsSync(dotEnv)) writeFileSync(dotEnv, DOT_ENV, { flag: "wx", mode: 0o600 });
  console.log(`Wrote ${file}. Next:
  1. Put ANTHROPIC_API_KEY and your bot's token in ${dotEnv}.
  2. Check them with \`turnkeeper doctor\`.
  3. Start \`turnkeeper run\` and write to the bot. Add the chat id from the log to "chats", and restart.`);
}

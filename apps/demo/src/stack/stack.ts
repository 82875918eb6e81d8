import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqlite } from "@turnkeeper/sqlite";
import { startDiscord, startTelegram } from "@turnkeeper/testkit";
import { type Bot, createBot } from "./bot.js";
import { type Changes, createChanges } from "./changes.js";
import { createModel, type Model, type OwnModel } from "./model.js";
import { createRoom, type Room } from "./room.js";

/** The real bot and the real CLI in a scratch folder, between stand-ins on loopback. */
export interface Stack {
  dir: string;
  rooms: readonly Room[];
  bot: Bot;
  model: Model;
  changes: Changes;
  /** Deletes the CLI's own transcripts, and counts them. */
  deleteTranscripts(): number;
  close(): Promise<void>;
}

export interface StackOptions {
  /** Further keys for the bot's config. */
  settings: Record<string, unknown>;
  ownModel: OwnModel | undefined;
}

const PLATFORMS = [
  { platform: "telegram", name: "Telegram", start: startTelegram },
  { platform: "discord", name: "Discord", start: startDiscord },
] as const;

function deleteTranscripts(dataDir: string): number {
  const root = join(dataDir, "claude", "projects");
  const paths = existsSync(root) ? readdirSync(root, { recursive: true, encoding: "utf8" }) : [];
  const transcripts = paths.filter((path) => path.endsWith(".jsonl"));
  for (const path of transcripts) rmSync(join(root, path));
  return transcripts.length;
}

export async function createStack({ settings, ownModel }: StackOptions): Promise<Stack> {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-demo-"));
  const dataDir = join(dir, "data");
  const changes = createChanges();
  const closers: (() => unknown)[] = [
    () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }),
  ];

  /** Runs every closer, last one first, even if some fail. */
  async function close(): Promise<void> {
    const closer = closers.pop();
    if (!closer) return;
    try {
      await closer();
    } finally {
      await close();
    }
  }

  try {
    const store = sqlite(dataDir);
    const model = await createModel(dir, ownModel);
    closers.push(
      () => store.close(),
      () => model.scripted?.close(),
    );
    const config: Record<string, unknown> = {
      systemPrompt: "You are a friendly bot in a group chat. Answer in one short sentence.",
      // The demo uses this mode because an answer can go missing in it.
      delivery: "message_tool_only",
      // Somebody who clicks quickly through the page must not hit the flood limit.
      limits: { turnsPerMinute: 600 },
      ...settings,
      dataDir,
      database: undefined,
      log: { level: "debug" },
      shutdownSeconds: 0,
      claude: { ...model.claude, tools: ["AskUserQuestion"] },
    };
    const rooms: Room[] = [];
    for (const { platform, name, start } of PLATFORMS) {
      const chat = await start();
      closers.push(() => chat.close());
      const room = createRoom({ platform, name, chat, store, dataDir, changes });
      config[platform] = { token: chat.token, apiRoot: chat.apiRoot, chats: [room.id] };
      rooms.push(room);
    }
    const bot = createBot({ dir, config, env: model.env, changes });
    closers.push(bot.close, changes.close);
    return {
      dir,
      rooms,
      bot,
      model,
      changes,
      deleteTranscripts: () => deleteTranscripts(dataDir),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

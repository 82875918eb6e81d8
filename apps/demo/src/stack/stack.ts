import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqlite } from "@turnkeeper/sqlite";
import { startDiscord, startTelegram } from "@turnkeeper/testkit";
import type { Platform } from "../web/view.js";
import { type Bot, createBot } from "./bot.js";
import { type Changes, createChanges } from "./changes.js";
import { createModel, type Model, type OwnModel, type Scripted } from "./model.js";
import { type Office, openOffice, PAY, SLOW_JOB } from "./office.js";
import { createRoom, type Room } from "./room.js";

/** Something that was done to the stack, and of which the journal knows nothing. */
export interface Trouble {
  at: number;
  text: string;
}

/** The real bot and the real CLI in a scratch folder, between stand-ins on loopback. */
export interface Stack {
  dir: string;
  rooms: readonly Room[];
  bot: Bot;
  model: Model;
  office: Office;
  changes: Changes;
  troubles: readonly Trouble[];
  /** Adds to `troubles`. */
  note(text: string): void;
  /** Creates a stack of its own, which is closed with this one at the latest. */
  another(options: StackOptions): Promise<Stack>;
  /** Deletes the CLI's own transcripts, and counts them. */
  deleteTranscripts(): number;
  close(): Promise<void>;
}

export interface StackOptions {
  /** Further keys for the bot's config. */
  settings: Record<string, unknown>;
  ownModel?: OwnModel | undefined;
  scripted?: Scripted;
  /** By default, all. */
  platforms?: readonly Platform[];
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

export async function createStack(options: StackOptions): Promise<Stack> {
  const { settings, ownModel, scripted, platforms } = options;
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-demo-"));
  const dataDir = join(dir, "data");
  const changes = createChanges();
  const closers: (() => unknown)[] = [
    () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }),
  ];

  const troubles: Trouble[] = [];
  let closing: Promise<void> | undefined;

  function note(text: string): void {
    troubles.push({ at: Date.now(), text });
    changes.notify();
  }

  function another(its: StackOptions): Promise<Stack> {
    if (closing) return Promise.reject(new Error("The demo is ending."));
    const created = createStack(its);
    closers.push(async () => (await created).close());
    return created;
  }

  /** Runs every closer, last one first, even if some fail. */
  async function closeAll(): Promise<void> {
    const closer = closers.pop();
    if (!closer) return;
    try {
      await closer();
    } finally {
      await closeAll();
    }
  }
  const close = (): Promise<void> => (closing ??= closeAll());

  try {
    const store = sqlite(dataDir);
    const model = await createModel(dir, ownModel, scripted);
    closers.push(
      () => store.close(),
      () => model.scripted?.close(),
    );
    void model.scripted?.until(() => void changes.notify());
    const office = await openOffice(changes);
    closers.push(office.close);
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
      claude: {
        ...model.claude,
        model: "sonnet",
        tools: ["AskUserQuestion"],
        mcpServers: office.servers,
        allowedTools: [PAY, SLOW_JOB],
      },
    };
    const rooms: Room[] = [];
    for (const { platform, name, start } of PLATFORMS) {
      if (platforms && !platforms.includes(platform)) continue;
      const chat = await start();
      closers.push(() => chat.close());
      const room = createRoom({ platform, name, chat, store, dataDir, changes });
      config[platform] = room.config;
      rooms.push(room);
    }
    const bot = createBot({ dir, config, env: model.env, changes, note });
    closers.push(bot.close, changes.close);
    return {
      dir,
      rooms,
      bot,
      model,
      office,
      changes,
      troubles,
      note,
      another,
      deleteTranscripts: () => deleteTranscripts(dataDir),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

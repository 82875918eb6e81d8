import { accessSync } from "node:fs";
import { join } from "node:path";
import { type AutoReply, createAutoReply } from "@turnkeeper/auto-reply";
import { claudeCli } from "@turnkeeper/claude-cli";
import type { Reporter, Runner, Store } from "@turnkeeper/core";
import { sessionMemory } from "@turnkeeper/session-memory";
import { sqlite, sqliteInMemory } from "@turnkeeper/sqlite";
import type { Config } from "./config/schema.js";
import { machineId, prepareDataDir } from "./data-dir.js";

export async function openStore({ dataDir, database }: Config): Promise<Store> {
  prepareDataDir(dataDir);
  if (database === undefined) return sqlite(dataDir);
  const { postgres } = await import("@turnkeeper/postgres");
  return postgres(database, { machine: machineId(dataDir) });
}

/** The terminal has a store and CLI sessions of its own, so that it works beside a running bot. */
export function terminalConfig(bot: Config): Config {
  prepareDataDir(bot.dataDir);
  // A terminal cannot edit a preview.
  return { ...bot, dataDir: join(bot.dataDir, "terminal"), database: undefined, preview: false };
}

export const configOf = (conversation: string, bot: Config): Config =>
  conversation.startsWith("terminal:") ? terminalConfig(bot) : bot;

/** A folder that cannot be looked into may have one, and opening it names the fault. */
export function lacksSqliteStore({ dataDir }: Config): boolean {
  try {
    accessSync(join(dataDir, "turnkeeper.db"));
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT";
  }
}

/** For a command that only reads. It leaves no new store behind a mistyped `dataDir`. */
export async function withStore<T>(config: Config, use: (store: Store) => Promise<T>): Promise<T> {
  const isUnused = config.database === undefined && lacksSqliteStore(config);
  const store = isUnused ? sqliteInMemory().open() : await openStore(config);
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

export const createRunner = ({ claude, dataDir }: Config): Runner =>
  claudeCli({ ...claude, dir: dataDir });

export function createReplies(config: Config, store: Store, onEvent?: Reporter): AutoReply {
  const { dataDir, database, claude, memory, telegram, discord, log, monitor, ...settings } =
    config;
  const hooks = [sessionMemory(memory)];
  return createAutoReply({ ...settings, runner: createRunner(config), store, hooks, onEvent });
}

export const timeZoneOf = ({ timeZone }: Config): string =>
  timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;

export async function requireConversation(store: Store, conversation: string): Promise<void> {
  if ((await store.read(conversation, { limit: 1 })).length > 0) return;
  throw new Error(
    `There is no conversation "${conversation}". An id has the form platform:bot:chat, and \`turnkeeper status\` lists the bot's.`,
  );
}

import { accessSync } from "node:fs";
import { dirname, join } from "node:path";
import { type AutoReply, autoReplySettingsSchema, createAutoReply } from "@turnkeeper/auto-reply";
import { type ClaudeCliOptions, claudeCli } from "@turnkeeper/claude-cli";
import type { Reporter, Runner, Store } from "@turnkeeper/core";
import { Fault } from "@turnkeeper/core/adapter";
import { sessionMemory } from "@turnkeeper/session-memory";
import { sqlite, sqliteInMemory } from "@turnkeeper/sqlite";
import type * as z from "zod";
import { dotEnvBeside } from "./config/paths.js";
import type { Config } from "./config/schema.js";
import { machineId, prepareDataDir } from "./data-dir.js";
import { transcriberOf } from "./transcribe/index.js";

export async function openStore({ dataDir, database }: Config): Promise<Store> {
  prepareDataDir(dataDir);
  if (database === undefined) return sqlite(dataDir);
  const { postgres } = await import("@turnkeeper/postgres");
  return postgres(database, { machine: machineId(dataDir) });
}

/** The terminal has a store and CLI sessions of its own, so that it works beside a running bot. */
export const forTerminal = (bot: Config): Config =>
  // A terminal cannot edit a preview.
  ({ ...bot, dataDir: join(bot.dataDir, "terminal"), database: undefined, preview: false });

export function terminalConfig(bot: Config): Config {
  prepareDataDir(bot.dataDir);
  return forTerminal(bot);
}

export const configOf = (conversation: string, bot: Config): Config =>
  conversation.startsWith("terminal:") ? forTerminal(bot) : bot;

/** A folder that cannot be looked into may have one, and opening it names the fault. */
export function lacksSqliteStore({ dataDir }: Config): boolean {
  try {
    accessSync(join(dataDir, "turnkeeper.db"));
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT";
  }
}

async function openExistingStore(config: Config): Promise<Store | undefined> {
  if (config.database === undefined)
    return lacksSqliteStore(config) ? undefined : openStore(config);
  const { postgres } = await import("@turnkeeper/postgres");
  // Only a store that is started needs this machine's name, and so a data folder.
  const store = postgres(config.database);
  let exists = false;
  try {
    exists = await store.exists();
    return exists ? store : undefined;
  } finally {
    if (!exists) await store.close();
  }
}

/** For a command that writes, perhaps before the bot's first start. */
export async function withOpenStore<T>(
  config: Config,
  use: (store: Store) => Promise<T>,
): Promise<T> {
  const store = await openStore(config);
  return use(store).finally(() => store.close());
}

/** For a command that reads or erases. It leaves no new store behind a mistyped `dataDir` or `database`. */
export async function withStore<T>(config: Config, use: (store: Store) => Promise<T>): Promise<T> {
  const store = (await openExistingStore(config)) ?? sqliteInMemory().open();
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

export const runnerOptions = ({ claude, dataDir, memory, file }: Config): ClaudeCliOptions => ({
  ...claude,
  dir: dataDir,
  // The memory folder lies in the bot's data folder, also where `dataDir` is the terminal's.
  protect: [...claude.protect, dirname(memory.dir), file, dotEnvBeside(file)],
});

export const createRunner = (config: Config): Runner => claudeCli(runnerOptions(config));

type Settings = z.output<typeof autoReplySettingsSchema>;

/** The keys of the config that are the library's own. */
export const settingsOf = (config: Config): Settings =>
  Object.fromEntries(
    Object.entries(config).filter(([key]) => key in autoReplySettingsSchema.shape),
  ) as Settings;

export function createReplies(config: Config, store: Store, onEvent?: Reporter): AutoReply {
  return createAutoReply({
    ...settingsOf(config),
    runner: createRunner(config),
    store,
    hooks: [sessionMemory(config.memory)],
    transcribe: transcriberOf(config),
    onEvent,
  });
}

export const timeZoneOf = ({ timeZone }: Config): string =>
  timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Gives a permanent fault as a value, so that a command can go on to other conversations. */
export const orDamage = <T>(result: Promise<T>): Promise<T | Fault> =>
  result.catch((error: unknown) => {
    if (error instanceof Fault && error.kind === "permanent") return error;
    throw error;
  });

export const storePlace = ({ database, dataDir }: Config): string =>
  database === undefined ? dataDir : "the database";

export async function requireConversation(
  config: Config,
  store: Store,
  conversation: string,
): Promise<void> {
  // One that cannot be read is there all the same, and can be forgotten.
  if ((await orDamage(store.read(conversation, { limit: 1 }).then(({ length }) => length))) !== 0)
    return;
  throw new Error(
    `There is no conversation "${conversation}" in ${storePlace(config)}. An id has the form platform:bot:chat, and \`turnkeeper status\` lists the bot's.`,
  );
}

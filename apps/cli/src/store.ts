// Finds and opens the store that a command works on.

import { accessSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "@turnkeeper/core";
import { type Fault, isPermanent } from "@turnkeeper/core/adapter";
import { sqlite, sqliteInMemory } from "@turnkeeper/sqlite";
import { withOldSqlite } from "./backup/old-sqlite.js";
import type { Config } from "./config/schema.js";
import { machineId, prepareDataDir } from "./data-dir.js";

export async function openStore({ dataDir, database }: Config): Promise<Store> {
  prepareDataDir(dataDir);
  if (database === undefined) return sqlite(dataDir);
  const { postgres } = await import("@turnkeeper/postgres");
  return withOldSqlite(dataDir, postgres(database, { machine: machineId(dataDir) }));
}

/** The terminal has a store and CLI sessions of its own, so that it works beside a running bot. */
export const forTerminal = (bot: Config): Config =>
  // A terminal cannot edit a preview.
  ({ ...bot, dataDir: join(bot.dataDir, "terminal"), database: undefined, preview: false });

/** The config whose store holds this conversation. */
export const configOf = (conversation: string, bot: Config): Config =>
  conversation.startsWith("terminal:") ? forTerminal(bot) : bot;

/** False too if the folder cannot be read, so that opening the store reports that error. */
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
  // The machine's name is left out: only a running bot needs one, and it would need a data folder.
  const store = postgres(config.database);
  if (!lacksSqliteStore(config)) return withOldSqlite(config.dataDir, store);
  let exists = false;
  try {
    exists = await store.exists();
    return exists ? store : undefined;
  } finally {
    if (!exists) await store.close();
  }
}

const noStore = (config: Config): Error =>
  new Error(
    `There is no store in ${storePlace(config)}. Correct ${config.database === undefined ? "dataDir" : "database"} in ${config.file}, or, for a new bot, start \`turnkeeper run\` first.`,
  );

/** Runs `use` on the bot's store, which must exist. */
export async function withStore<T>(config: Config, use: (store: Store) => Promise<T>): Promise<T> {
  const store = await openExistingStore(config);
  if (!store) throw noStore(config);
  return use(store).finally(() => store.close());
}

/** For a report, which is simply empty before the bot's first start. */
export async function withStoreOrEmpty<T>(
  config: Config,
  use: (store: Store) => Promise<T>,
): Promise<T> {
  const store = (await openExistingStore(config)) ?? sqliteInMemory().open();
  return use(store).finally(() => store.close());
}

/** For a command that may write before the bot's first start. */
export async function withStoreOrNew<T>(
  config: Config,
  use: (store: Store) => Promise<T>,
): Promise<T> {
  const store = await openStore(config);
  return use(store).finally(() => store.close());
}

/** Returns the fault of a damaged journal, so that a command can go on to other conversations. */
export const catchDamage = <T>(result: Promise<T>): Promise<T | Fault> =>
  result.catch((error: unknown) => {
    if (isPermanent(error)) return error;
    throw error;
  });

export const storePlace = ({ database, dataDir }: Config): string =>
  database === undefined ? dataDir : "the database";

export async function requireConversation(
  config: Config,
  store: Store,
  conversation: string,
): Promise<void> {
  // A damaged conversation counts as existing, so that `forget` can erase it.
  if (
    (await catchDamage(store.read(conversation, { limit: 1 }).then(({ length }) => length))) !== 0
  )
    return;
  throw new Error(
    `There is no conversation "${conversation}" in ${storePlace(config)}. An id has the form platform:bot:chat, and \`turnkeeper status\` lists the bot's.`,
  );
}

import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, open, readdir, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { backupSqlite } from "@turnkeeper/sqlite";
import { dumpPostgres } from "../backup/pg-dump.js";
import { loadConfig } from "../config/load.js";
import { isWithin } from "../config/paths.js";
import type { Config } from "../config/schema.js";
import { forTerminal, lacksSqliteStore } from "../wiring.js";

const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;

async function copyStore({ dataDir, database }: Config, folder: string): Promise<void> {
  await mkdir(folder, PRIVATE_FOLDER);
  if (database === undefined) await backupSqlite(dataDir, join(folder, "turnkeeper.db"));
  else await dumpPostgres(database, join(folder, "turnkeeper.dump"));
}

async function copyMemory(from: string, to: string): Promise<void> {
  if (!existsSync(from)) return;
  for (const name of await readdir(from, { recursive: true })) {
    if (!name.endsWith(".md")) continue;
    await mkdir(dirname(join(to, name)), PRIVATE_FOLDER);
    // The running bot may have erased it since it was listed.
    await cp(join(from, name), join(to, name), { preserveTimestamps: true }).catch((error) => {
      if (error.code !== "ENOENT") throw error;
    });
  }
}

async function sync(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

export async function backup(given: string, options: { config: string }): Promise<void> {
  const config = loadConfig(options.config, { channels: false });
  const folder = resolve(given);
  if (config.database === undefined && lacksSqliteStore(config))
    throw new Error(
      `There is no store in ${config.dataDir}. Set dataDir to the bot's data folder.`,
    );
  if (existsSync(folder) && (await readdir(folder).catch(() => [folder])).length > 0)
    throw new Error(`${folder} exists already. Name a new folder for each backup.`);
  if (isWithin(config.dataDir, folder))
    throw new Error(`${folder} is inside the data folder. Name a folder outside it.`);

  // It gets its name last, so that an interrupted copy cannot pass for a backup.
  await mkdir(dirname(folder), { recursive: true });
  const partial = await mkdtemp(`${folder}.partial-`);
  try {
    await copyStore(config, partial);
    const terminal = forTerminal(config);
    if (!lacksSqliteStore(terminal)) await copyStore(terminal, join(partial, "terminal"));
    // After the store, so that each file which the journals count as written is there.
    await copyMemory(config.memory.dir, join(partial, "memory"));
    for (const name of [...(await readdir(partial, { recursive: true })), "."])
      await sync(join(partial, name));
    await rename(partial, folder);
    await sync(dirname(folder));
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
  console.log(`Copied the journals and the memory files to ${folder}.`);
}

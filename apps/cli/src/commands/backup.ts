import { existsSync } from "node:fs";
import { access, cp, mkdir, open, readdir, rename, stat } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { isWithin } from "@turnkeeper/runner-kit";
import { backupSqlite } from "@turnkeeper/sqlite";
import { withPartialFolder } from "../backup/partial.js";
import { loadConfig } from "../config/load.js";
import type { Config } from "../config/schema.js";
import { RUNNERS } from "../runners/table.js";
import { forTerminal, lacksSqliteStore } from "../store.js";

const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;

/** Returns the file that it has written. */
async function copyStore({ dataDir, database }: Config, folder: string): Promise<string> {
  await mkdir(folder, PRIVATE_FOLDER);
  const file = join(folder, database === undefined ? "turnkeeper.db" : "turnkeeper.dump");
  if (database === undefined) await backupSqlite(dataDir, file);
  else {
    const store = (await import("@turnkeeper/postgres")).postgres(database);
    await store.backup(file).finally(() => store.close());
  }
  return file;
}

/** A link is copied as a link, and never followed. */
async function copyFile(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), PRIVATE_FOLDER);
  // The running bot may have erased the file since it was listed.
  await cp(from, to, { preserveTimestamps: true, verbatimSymlinks: true }).catch((error) => {
    if (error.code !== "ENOENT") throw error;
  });
}

/** Copies a file, or those of a folder's files whose names end in `ending`. */
async function copyFiles(from: string, to: string, ending = ""): Promise<void> {
  if (!existsSync(from)) return;
  if ((await stat(from)).isFile()) return copyFile(from, to);
  for (const entry of await readdir(from, { recursive: true, withFileTypes: true })) {
    const name = relative(from, join(entry.parentPath, entry.name));
    if ((entry.isFile() || entry.isSymbolicLink()) && name.endsWith(ending))
      await copyFile(join(from, name), join(to, name));
  }
}

async function copyNotes({ dataDir }: Config, folder: string): Promise<void> {
  for (const runner of Object.values(RUNNERS))
    for (const path of await runner.notesPaths(dataDir))
      await copyFiles(join(dataDir, path), join(folder, path));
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
  if (isWithin(folder, config.dataDir))
    throw new Error(`${folder} is inside the data folder. Name a folder outside it.`);

  await withPartialFolder(folder, async (partial) => {
    const storeFile = await copyStore(config, partial);
    const terminal = forTerminal(config);
    if (!lacksSqliteStore(terminal)) await copyStore(terminal, join(partial, "terminal"));
    // After the store, so that each file which the journals count as written is there.
    await copyFiles(config.memory.dir, join(partial, "memory"), ".md");
    await copyNotes(config, partial);
    await copyNotes(terminal, join(partial, "terminal"));
    for (const entry of await readdir(partial, { recursive: true, withFileTypes: true }))
      if (!entry.isSymbolicLink()) await sync(join(entry.parentPath, entry.name));
    await sync(partial);
    // A backup in another container cannot see this process, and may have removed the folder.
    await access(storeFile);
    await rename(partial, folder);
    await sync(dirname(folder));
  });
  console.log(`Copied the journals, the memory files and the notes to ${folder}.`);
}

import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { loadConfig } from "../config/load.js";
import { machineId } from "../data-dir.js";
import { lacksSqliteStore } from "../store.js";

export async function migrate(options: { config: string }): Promise<void> {
  const config = loadConfig(options.config, { channels: false });
  const { dataDir, database } = config;
  if (database === undefined) {
    throw new Error(`Set "database" in ${options.config} to the postgres:// URL to copy into.`);
  }
  if (lacksSqliteStore(config)) {
    throw new Error(
      `There is no SQLite store in ${dataDir}. Set dataDir to the bot's data folder.`,
    );
  }
  const source = sqlite(dataDir);
  const target = postgres(database, { machine: machineId(dataDir) });
  try {
    const { copied, unchanged, conflicts } = await target.restore(source.dump());
    console.log(`Conversations copied: ${copied}. Already there: ${unchanged}.`);
    await source.purge();
    if (conflicts.length > 0) {
      throw new Error(
        `PostgreSQL has other journals under these ids, so they were not copied: ${conflicts.join(", ")}. Copy into an empty database, before any bot runs on it.`,
      );
    }
    console.log(
      `The SQLite file stays in ${dataDir}, and erasing reaches it too. Delete it once all is well.`,
    );
  } finally {
    await Promise.all([source.close(), target.close()]);
  }
}

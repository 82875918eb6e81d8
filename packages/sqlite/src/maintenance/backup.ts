import { existsSync } from "node:fs";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { describeError } from "@turnkeeper/core/adapter";
import { databaseFile, openFolder } from "../database/disk.js";
import { connect } from "../database/driver.js";
import { awaitsPurge } from "../database/schema.js";

/** Writes the note that tells a bot that it has been started from a backup. */
function markAsBackup(path: string, at: number): void {
  const copy = connect(path);
  try {
    // Without a write-ahead log, the backup is one file.
    copy.exec("PRAGMA journal_mode = MEMORY");
    copy.run("INSERT OR REPLACE INTO notes VALUES ('turnkeeper', 'backup', ?)", `${at}`);
    // The copy has every page of the original, with any traces of erased text.
    if (awaitsPurge(copy, path)) copy.exec("VACUUM");
  } finally {
    copy.close();
  }
}

/**
 * Copies the store in `dir`, as it is at one moment, to a new file. A bot may be running on it.
 * To restore it, put the file into an empty data folder as `turnkeeper.db`.
 */
export async function backupSqlite(dir: string, file: string): Promise<void> {
  if (!existsSync(databaseFile(dir))) {
    throw new Error(`There is no ${databaseFile(dir)} to back up. Check the data folder's path.`);
  }
  if (existsSync(file)) throw new Error(`${file} exists already. Name a new file for the backup.`);
  const { db, close } = openFolder(dir, { upgrade: false });
  // An interrupted copy must not pass for a backup.
  const draft = `${file}.part`;
  try {
    await rm(draft, { force: true });
    await writeFile(draft, "", { flag: "wx", mode: 0o600 });
    await db.copyTo(draft);
    // The time is taken afterwards, so that nothing in the copy is younger than its mark.
    markAsBackup(draft, Date.now());
    const written = await open(draft, "r+");
    await written.sync().finally(() => written.close());
    await rename(draft, file);
  } catch (cause) {
    throw new Error(
      `Cannot write the backup ${file}: ${describeError(cause)}. Check that its folder exists, is writable by this user, and has room.`,
      { cause },
    );
  } finally {
    close();
    await rm(draft, { force: true });
  }
}

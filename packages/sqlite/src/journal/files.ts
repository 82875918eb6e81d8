import { setImmediate } from "node:timers/promises";
import type { Files } from "@turnkeeper/core/adapter";
import type { Disk } from "../database/disk.js";
import { type Database, DiskFull } from "../database/driver.js";
import type { Writer } from "../database/writer.js";

/** A file is written, read and deleted in parts, so that a large one never fills the log. */
const PART_BYTES = 1 << 20;
/** A file must leave this much of the disk free, so that every other chat can go on. */
const RESERVE_BYTES = 16 << 20;

function findFile(db: Database, name: string, id: string): number | undefined {
  const sql = "SELECT id FROM files WHERE name = ? AND key = ? AND complete";
  return db.get<{ id: number }>(sql, name, id)?.id;
}

export async function readFile(
  db: Database,
  name: string,
  id: string,
): Promise<Uint8Array | undefined> {
  const file = findFile(db, name, id);
  if (file === undefined) return undefined;
  const total = "SELECT total(length(data)) AS bytes FROM file_parts WHERE file = ?";
  // Joining the parts at the end would hold the file twice.
  const whole = Buffer.alloc(db.get<{ bytes: number }>(total, file)?.bytes ?? 0);
  for (let part = 0; part * PART_BYTES < whole.length; part++) {
    if (part > 0) await setImmediate();
    const sql = "SELECT data FROM file_parts WHERE file = ? AND part = ?";
    whole.set(db.get<{ data: Uint8Array }>(sql, file, part)?.data ?? [], part * PART_BYTES);
  }
  // The file may have been dropped while it was being read.
  return findFile(db, name, id) === file ? whole : undefined;
}

/** A file that a crash left half written is listed too, so that the bot drops it. */
export const listFiles = (db: Database, name: string): { id: string; at: number }[] =>
  db
    .all<{ id: string; at: number }>(
      "SELECT key AS id, max(at) AS at FROM files WHERE name = ? GROUP BY key",
      name,
    )
    .map(({ id, at }) => ({ id, at }));

/** Deletes the bytes of every file that has been dropped, which is to say that it has no name. */
export async function deleteDroppedFiles(db: Database, writer: Writer): Promise<void> {
  const dropped = "SELECT id FROM files WHERE name IS NULL";
  function deletePart(): boolean {
    const part = `SELECT rowid FROM file_parts WHERE file IN (${dropped}) LIMIT 1`;
    if (db.run(`DELETE FROM file_parts WHERE rowid = (${part})`) > 0) return true;
    db.run("DELETE FROM files WHERE name IS NULL");
    return false;
  }
  while (await writer.write(deletePart));
}

function requireRoom({ db, freeBytes }: Disk, bytes: number): void {
  const sql =
    "SELECT freelist_count * page_size AS bytes FROM pragma_freelist_count, pragma_page_size";
  const reusable = db.get<{ bytes: number }>(sql)?.bytes ?? 0;
  if (freeBytes() < Math.max(bytes - reusable, 0) + RESERVE_BYTES)
    throw new DiskFull("the disk is nearly full");
}

export function createFiles(disk: Disk, writer: Writer, name: string): Files {
  const { db } = disk;

  async function writeParts(file: number, data: Uint8Array, signal?: AbortSignal): Promise<void> {
    // The SELECT finds nothing if the conversation has been forgotten meanwhile.
    const sql = "INSERT INTO file_parts SELECT id, ?, ? FROM files WHERE id = ? AND name = ?";
    for (let part = 0; part * PART_BYTES < data.length; part++) {
      const rest = data.subarray(part * PART_BYTES);
      // Other files and other programs use the disk at the same time.
      requireRoom(disk, rest.length);
      await writer.write(() => db.run(sql, part, rest.subarray(0, PART_BYTES), file, name), signal);
    }
  }

  async function discard(file: number): Promise<void> {
    await writer.write(() => db.run("UPDATE files SET name = NULL WHERE id = ?", file));
    await deleteDroppedFiles(db, writer);
  }

  return {
    async put(id: string, data: Uint8Array, signal?: AbortSignal): Promise<void> {
      if (findFile(db, name, id) !== undefined) return;
      requireRoom(disk, data.length);
      const insert = "INSERT INTO files (name, key, at) VALUES (?, ?, ?) RETURNING id";
      const begin = (): { id: number } => db.get(insert, name, id, Date.now()) as { id: number };
      const { id: file } = await writer.write(begin, signal);
      // Another `put` of the same id may have finished first.
      const complete = (): boolean =>
        findFile(db, name, id) === undefined &&
        db.run("UPDATE files SET complete = 1 WHERE id = ?", file) > 0;
      let isKept = false;
      try {
        await writeParts(file, data, signal);
        isKept = await writer.write(complete, signal);
      } finally {
        // If discarding fails too, the bot later finds the file in `list` and drops it.
        if (!isKept) await discard(file).catch(() => {});
      }
    },
    get: (id: string): Promise<Uint8Array | undefined> => readFile(db, name, id),
    list: async (): Promise<{ id: string; at: number }[]> => listFiles(db, name),
    async drop(ids: readonly string[]): Promise<void> {
      const sql = "UPDATE files SET name = NULL WHERE name = ? AND key = ?";
      await writer.write(() => ids.map((id) => db.run(sql, name, id)));
      await deleteDroppedFiles(db, writer);
    },
  };
}

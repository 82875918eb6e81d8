import { setImmediate } from "node:timers/promises";
import type { Files } from "@turnkeeper/core/adapter";
import type { Database } from "../database/driver.js";
import type { Writer } from "../database/writer.js";

/** A file is written, read and deleted in parts, so that a large one holds nothing else up. */
const PART_BYTES = 1 << 20;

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
  const parts: Uint8Array[] = [];
  for (;;) {
    const sql = "SELECT data FROM file_parts WHERE file = ? AND part = ?";
    const part = db.get<{ data: Uint8Array }>(sql, file, parts.length)?.data;
    if (part) parts.push(part);
    if (part?.length !== PART_BYTES) break;
    await setImmediate();
  }
  // It may have been dropped meanwhile.
  return findFile(db, name, id) === file ? Buffer.concat(parts) : undefined;
}

/** One that a crash left half written is listed too, so that it gets dropped. */
export const listFiles = (db: Database, name: string): { id: string; at: number }[] =>
  db
    .all<{ id: string; at: number }>(
      "SELECT key AS id, max(at) AS at FROM files WHERE name = ? GROUP BY key",
      name,
    )
    .map(({ id, at }) => ({ id, at }));

/** Deletes a part of some dropped file. Returns whether more may be left. */
export function purgeFilePart(db: Database): boolean {
  const dropped = "SELECT id FROM files WHERE name IS NULL";
  db.run(
    `DELETE FROM file_parts WHERE rowid = (SELECT rowid FROM file_parts WHERE file IN (${dropped}) LIMIT 1)`,
  );
  db.run(
    "DELETE FROM files WHERE name IS NULL AND NOT EXISTS (SELECT 1 FROM file_parts WHERE file = files.id)",
  );
  return db.get(dropped) !== undefined;
}

export function createFiles(db: Database, writer: Writer, name: string): Files {
  const purge = (): Promise<void> => writer.inSteps(() => purgeFilePart(db));

  function begin(id: string): number | undefined {
    if (findFile(db, name, id) !== undefined) return undefined;
    const sql = "INSERT INTO files (name, key, at) VALUES (?, ?, ?) RETURNING id";
    return db.get<{ id: number }>(sql, name, id, Date.now())?.id;
  }

  /** Returns whether it is kept. Another `put` of the same id may have been first. */
  function complete(file: number, id: string): boolean {
    const isFirst = findFile(db, name, id) === undefined;
    db.run(`UPDATE files SET ${isFirst ? "complete = 1" : "name = NULL"} WHERE id = ?`, file);
    return isFirst;
  }

  return {
    async put(id: string, data: Uint8Array, signal?: AbortSignal): Promise<void> {
      const file = await writer.write(() => begin(id), true, signal);
      if (file === undefined) return writer.sync(signal);
      for (let part = 0; part * PART_BYTES < data.length; part++) {
        if (part > 0) await setImmediate();
        const bytes = data.subarray(part * PART_BYTES, (part + 1) * PART_BYTES);
        const sql = "INSERT INTO file_parts SELECT id, ?, ? FROM files WHERE id = ? AND name = ?";
        await writer.write(() => db.run(sql, part, bytes, file, name), false, signal);
      }
      if (!(await writer.write(() => complete(file, id), false, signal))) await purge();
    },
    get: (id: string): Promise<Uint8Array | undefined> => readFile(db, name, id),
    list: async (): Promise<{ id: string; at: number }[]> => listFiles(db, name),
    async drop(ids: readonly string[]): Promise<void> {
      const sql = "UPDATE files SET name = NULL WHERE name = ? AND key = ?";
      await writer.write(() => ids.map((id) => db.run(sql, name, id)));
      await purge();
    },
  };
}

import type { Files } from "@turnkeeper/core/adapter";
import { noRoomFor } from "@turnkeeper/scheduler";
import { type Database, DatabaseFailure, DISK_FULL } from "../database/database.js";

/** The driver decodes a value in one go, so a large file is read in parts. */
const PART_BYTES = 1 << 20;

export const insertFile = (s: string): string =>
  `INSERT INTO ${s}.files VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`;

export function createFiles(ready: () => Promise<Database>, name: string): Files {
  return {
    async put(id: string, data: Uint8Array, signal?: AbortSignal): Promise<void> {
      const db = await ready();
      await db
        .query(insertFile(db.schema), [name, id, new Date(), data], signal)
        .catch((error: unknown) => {
          throw error instanceof DatabaseFailure && error.code === DISK_FULL
            ? noRoomFor(data)
            : error;
        });
    },
    async get(id: string, signal?: AbortSignal): Promise<Uint8Array | undefined> {
      const db = await ready();
      let whole: Buffer | undefined;
      for (let from = 0; !whole || from < whole.length; from += PART_BYTES) {
        const [row] = await db.query<{ part: Buffer; bytes: number }>(
          `SELECT substring(data FROM $3::int FOR ${PART_BYTES}) AS part, length(data) AS bytes
           FROM ${db.schema}.files WHERE conversation = $1 AND id = $2`,
          [name, id, 1 + from],
          signal,
        );
        if (!row) return undefined;
        // Joining the parts at the end would hold the file twice.
        whole ??= Buffer.alloc(row.bytes);
        whole.set(row.part, from);
      }
      return whole;
    },
    async list(): Promise<{ id: string; at: number }[]> {
      const db = await ready();
      const sql = `SELECT id, at FROM ${db.schema}.files WHERE conversation = $1`;
      const rows = await db.query<{ id: string; at: Date }>(sql, [name]);
      return rows.map(({ id, at }) => ({ id, at: at.getTime() }));
    },
    async drop(ids: readonly string[]): Promise<void> {
      const db = await ready();
      const sql = `DELETE FROM ${db.schema}.files WHERE conversation = $1 AND id = ANY ($2)`;
      await db.query(sql, [name, ids]);
    },
  };
}

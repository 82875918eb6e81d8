import { resolve } from "node:path";
import type { Store, TransferRow } from "@turnkeeper/core/adapter";
import { parseOptions } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { damaged } from "./database/damage.js";
import { databaseFile, openFolder } from "./database/disk.js";
import { dumpFolder } from "./maintenance/dump.js";
import { type Salvaged, salvageFolder } from "./maintenance/salvage.js";
import { createStore } from "./store.js";

export const sqliteOptionsSchema = z.strictObject({
  /** `false` skips each commit's fsync. A power cut may then lose the last writes, but not the file. */
  durable: z.boolean().default(true),
});
export type SqliteOptions = z.input<typeof sqliteOptionsSchema>;

export interface SqliteStore extends Omit<Required<Store>, "redact"> {
  /** Everything in the store, for another's `restore`. No bot can run on the folder meanwhile. */
  dump(): AsyncIterable<TransferRow>;
  /** Reads the whole file, and rejects with a permanent `Fault` if a page of it is damaged. */
  check(): Promise<void>;
  /** Replaces a damaged file by one with all that can be read. Call it before any other use. */
  salvage(): Promise<Salvaged>;
}

const dirSchema = z.string("Name the data folder.").min(1, "Name the data folder.");

/** The store for one machine: `turnkeeper.db` in the folder `dir`, both made at first use. */
export function sqlite(dir: string, options: SqliteOptions = {}): SqliteStore {
  const folder = resolve(parseOptions("sqlite", dirSchema, dir));
  const { durable } = parseOptions("sqlite", sqliteOptionsSchema, options);
  return {
    ...createStore(() => openFolder(folder, { durable })),
    dataDir: folder,
    dump: (): AsyncIterable<TransferRow> => dumpFolder(folder),
    async check(): Promise<void> {
      const { db, close } = openFolder(folder, { upgrade: false });
      try {
        const result = db.get<{ quick_check: string }>("PRAGMA quick_check(1)");
        if (result?.quick_check !== "ok") throw damaged(databaseFile(folder));
      } finally {
        close();
      }
    },
    salvage: async (): Promise<Salvaged> => salvageFolder(folder),
  };
}

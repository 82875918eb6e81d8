import { resolve } from "node:path";
import type { Store, TransferRow } from "@turnkeeper/core/adapter";
import { parseOptions } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { openFolder } from "./disk.js";
import { dumpFolder } from "./dump.js";
import { createStore } from "./store.js";

export const sqliteOptionsSchema = z.strictObject({
  /** `false` skips the fsync: a write then survives `kill -9`, but not a power cut. */
  durable: z.boolean().default(true),
});
export type SqliteOptions = z.input<typeof sqliteOptionsSchema>;

export interface SqliteStore extends Store {
  /** Everything in the store, for another's `restore`. No bot can run on the folder meanwhile. */
  dump(): AsyncIterable<TransferRow>;
}

const dirSchema = z.string("Name the data folder.").min(1, "Name the data folder.");

/** The store for one machine: `turnkeeper.db` in the folder `dir`, both made at first use. */
export function sqlite(dir: string, options: SqliteOptions = {}): SqliteStore {
  const folder = resolve(parseOptions("sqlite", dirSchema, dir));
  const { durable } = parseOptions("sqlite", sqliteOptionsSchema, options);
  return { ...createStore(() => openFolder(folder, durable)), dump: () => dumpFolder(folder) };
}

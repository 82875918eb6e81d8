import { setMaxListeners } from "node:events";
import {
  type Entry,
  encodeEntry,
  type Files,
  type KeyedEntry,
  type Lead,
  type Loaded,
  type NewEntry,
  type Notes,
  parseOptions,
  type Range,
  type Rewrite,
  redact,
  type Search,
  type Store,
  type StoreStart,
  type TransferRow,
  type Transferred,
} from "@turnkeeper/core/adapter";
import {
  closedError,
  createFaults,
  type Holder,
  notStartedError,
  startedError,
} from "@turnkeeper/scheduler";
import { waitForMachines } from "./cluster/erasures.js";
import { join, type Node } from "./cluster/node.js";
import { type Database, openDatabase } from "./database/database.js";
import { secretsOf } from "./database/url.js";
import { createFiles } from "./journal/files.js";
import {
  clamp,
  createRecorder,
  loadJournal,
  packEntries,
  readEntries,
  recordEntries,
} from "./journal/journal.js";
import { searchEntries } from "./journal/search.js";
import { backup, markIfRestored } from "./maintenance/backup.js";
import { restore } from "./maintenance/restore.js";
import { type PostgresOptions, postgresOptionsSchema, postgresUrlSchema } from "./options.js";
import { isInstalled, migrate } from "./schema/migrate.js";
import { reindex } from "./schema/reindex.js";

export interface PostgresStore extends Omit<Required<Store>, "dataDir" | "purge"> {
  /** Whether the database has this store's schema. Unlike the other calls, it creates nothing. */
  exists(): Promise<boolean>;
  /** Writes the store as it is at one moment to `file`, with `pg_dump`. Nodes may be running. */
  backup(file: string): Promise<void>;
  /** Takes in another store's `dump`. It is safe to repeat, and overwrites nothing. */
  restore(rows: AsyncIterable<TransferRow>): Promise<Transferred>;
}

/** Calls `make` at first use, and at the next use again if that call failed. */
function lazy<T>(make: () => Promise<T>): { get(): Promise<T>; made(): Promise<T | undefined> } {
  let making: Promise<T> | undefined;
  return {
    get(): Promise<T> {
      making ??= make().catch((error: unknown) => {
        making = undefined;
        throw error;
      });
      return making;
    },
    made: async (): Promise<T | undefined> => making?.catch(() => undefined),
  };
}

/** The store for several machines. It connects, and creates or migrates its schema, at first use. */
export function postgres(url: string, options: PostgresOptions = {}): PostgresStore {
  const address = parseOptions("postgres", postgresUrlSchema, url);
  const settings = parseOptions("postgres", postgresOptionsSchema, options);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const db = openDatabase(address, settings.schema, settings.connections, closing.signal);
  const s = db.schema;
  let started: StoreStart | undefined;
  let closed: Promise<void> | undefined;

  const migrated = lazy(async () => {
    await migrate(db, settings.schema);
    await reindex(db);
    await markIfRestored(db);
  });
  async function ready(): Promise<Database> {
    if (closing.signal.aborted) throw closedError();
    await migrated.get();
    return db;
  }
  const record = createRecorder(db);
  const faults = createFaults((report) => started?.report(report), closing.signal);
  /** Reads a conversation, and notes any damage that the read meets. */
  const reading = <T>(name: string, read: () => Promise<T>): Promise<T> =>
    ready().then(() => faults.watch(name, read));
  const node = lazy(async (): Promise<Node> => {
    const start = started;
    if (!start) throw notStartedError();
    return join(db, faults, settings, start, closing.signal);
  });

  async function joined(): Promise<Node> {
    await ready();
    return node.get();
  }

  async function close(): Promise<void> {
    closing.abort();
    await (await node.made())?.leave();
    await db.close();
  }

  return {
    async start(start: StoreStart): Promise<void> {
      if (started) throw startedError();
      started = start;
      try {
        await joined();
      } catch (error) {
        started = undefined;
        throw error;
      }
    },

    redact: (text: string): string => redact(text, secretsOf(address)),

    async record(
      name: string,
      key: string,
      entry: NewEntry,
      signal?: AbortSignal,
    ): Promise<boolean> {
      await ready();
      const recorded = await record(name, key, entry, signal);
      if (recorded) void node.made().then((running) => running?.recorded());
      return recorded;
    },

    recordAll: async (
      name: string,
      records: readonly KeyedEntry[],
      signal?: AbortSignal,
    ): Promise<number> => recordEntries(await ready(), name, records, signal),

    read: (name: string, range: Range = {}, signal?: AbortSignal): Promise<Entry[]> =>
      reading(name, () => readEntries(db, name, range, signal)),

    load: (name: string, signal?: AbortSignal, limit?: number): Promise<Loaded> =>
      reading(name, () => loadJournal(db, name, signal, limit)),

    search: (name: string, query: Search, signal?: AbortSignal): Promise<Entry[]> =>
      reading(name, () => searchEntries(db, name, query, signal)),

    async list({ after = "", limit }: Parameters<Store["list"]>[0]): Promise<string[]> {
      const sql = `SELECT name FROM ${s}.conversations WHERE name > $1 AND name NOT LIKE 'turnkeeper:%' ORDER BY name LIMIT $2`;
      const rows = await (await ready()).query<{ name: string }>(sql, [after, clamp(limit)]);
      return rows.map(({ name }) => name);
    },

    work: async (channel: string, holder: Holder, stop: AbortSignal): Promise<void> =>
      (await joined()).work(channel, holder, stop),

    async forget(name: string): Promise<void> {
      const entries = packEntries([{ body: encodeEntry({ type: "forgotten", at: Date.now() }) }]);
      await (await ready()).query(`SELECT ${s}.forget($1, $2)`, [name, entries]);
      faults.clear(name);
      await waitForMachines(db, "erasures", name, closing.signal);
    },

    async rewrite(name: string, { replace, remove }: Rewrite, signal?: AbortSignal): Promise<void> {
      const entries = packEntries(
        replace.map((entry) => ({ seq: clamp(entry.seq), body: encodeEntry(entry) })),
      );
      const sql = `SELECT ${s}.rewrite($1, $2, $3)`;
      await (await ready()).query(sql, [name, entries, remove.map(clamp)], signal);
    },

    async finishErasure(name: string, seq: number): Promise<void> {
      await (await ready()).query(`SELECT ${s}.finish_erasure($1, $2)`, [name, seq]);
      await waitForMachines(db, "partial_erasures", name, closing.signal);
    },

    files: (name: string): Files => createFiles(ready, name),

    notes: (channel: string): Notes => ({
      async list(prefix: string): Promise<Map<string, string>> {
        // No UTF-8 text has the byte FF, so that sorts after every continuation of the prefix.
        const rows = await (await ready()).query<{ key: Buffer; value: Buffer }>(
          `SELECT key, value FROM ${s}.notes WHERE channel = $1 AND key >= $2 AND key < $3 ORDER BY key`,
          [channel, Buffer.from(prefix), Buffer.from([...Buffer.from(prefix), 0xff])],
        );
        return new Map(rows.map(({ key, value }) => [key.toString(), value.toString()]));
      },
      async set(key: string, value: string): Promise<void> {
        await (await ready()).query(
          `INSERT INTO ${s}.notes VALUES ($1, $2, $3) ON CONFLICT (channel, key) DO UPDATE SET value = $3`,
          [channel, Buffer.from(key), Buffer.from(value)],
        );
      },
    }),

    lead:
      (channel: string): Lead =>
      async (task, stop): Promise<void> =>
        (await joined()).lead(channel, task, stop),

    restore: async (rows: AsyncIterable<TransferRow>): Promise<Transferred> =>
      restore(await ready(), settings.machine, rows),

    backup: (file: string): Promise<void> => backup(db, address, file),

    exists: (): Promise<boolean> => isInstalled(db),

    health: faults.health,

    close(): Promise<void> {
      closed ??= close();
      return closed;
    },
  };
}

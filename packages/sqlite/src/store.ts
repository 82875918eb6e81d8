import { setMaxListeners } from "node:events";
import type {
  Entry,
  Files,
  Hold,
  Lead,
  Loaded,
  NewEntry,
  Notes,
  Range,
  Release,
  Reporter,
  Rewrite,
  Search,
  Store,
  StoreStart,
} from "@turnkeeper/core/adapter";
import { backoff, describeError, searchIndex } from "@turnkeeper/core/adapter";
import { pause, untilAny } from "@turnkeeper/waiting";
import { createDamage } from "./damage.js";
import type { Disk } from "./database/disk.js";
import type { Database } from "./database/driver.js";
import { closedError, createWriter, type Writer } from "./database/writer.js";
import { eraseJournal, purge } from "./erasure/forget.js";
import { rewriteJournal } from "./erasure/rewrite.js";
import { createIndexer, type Indexer } from "./indexer.js";
import { createFiles } from "./journal/files.js";
import { BATCH_ENTRIES } from "./journal/indexes.js";
import {
  type Conversation,
  findConversation,
  loadJournal,
  readEntries,
  recordEntry,
} from "./journal/journal.js";
import { wordIndex } from "./journal/search.js";
import { createWorker, type Worker } from "./worker.js";

const ERASURE_WAIT_MS = 5000;
const ERASURE_POLL_MS = 20;

interface Opened {
  disk: Disk;
  db: Database;
  writer: Writer;
  index: Indexer;
}

/** The disk is opened at first use, so that its faults arrive as rejections. */
export function createStore(openDisk: () => Disk): Required<Store> {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  let opened: Opened | undefined;
  let started: { worker: Worker; report: Reporter; leave(): void } | undefined;
  const damage = createDamage((report) => started?.report(report));

  function open(): Opened {
    if (closing.signal.aborted) throw closedError();
    if (opened) return opened;
    const disk = openDisk();
    const { db } = disk;
    const writer = createWriter(disk);
    opened = { disk, db, writer, index: createIndexer(db, writer, damage) };
    return opened;
  }

  function joined(): NonNullable<typeof started> {
    open();
    if (!started) throw new Error("Call the store's start() before work() or lead().");
    return started;
  }

  /** Makes one of the store's calls, and takes note of any damage that it meets. */
  async function call<T>(
    name: string | undefined,
    body: (store: Opened) => T | Promise<T>,
  ): Promise<T> {
    const store = open();
    try {
      return await body(store);
    } catch (error) {
      damage.note(name, error);
      throw error;
    }
  }

  /** Reads a conversation as it stood at one moment. */
  const view = <T>(
    name: string,
    unknown: T,
    read: (db: Database, found: Conversation) => T,
  ): Promise<T> =>
    call(name, ({ db }) =>
      db.transaction("DEFERRED", () => {
        const conversation = findConversation(db, name);
        return conversation ? read(db, conversation) : unknown;
      }),
    );

  /** The slow part of a `forget`. If it is interrupted, the next `start` does it again. */
  async function purgeForgotten(name: string): Promise<void> {
    const { disk, db, writer } = open();
    const pending = db.get<{ seq: number }>("SELECT seq FROM purges WHERE name = ?", name);
    await writer.inSteps(() => purge(db, name));
    await disk.scrub(closing.signal);
    const done = "DELETE FROM purges WHERE name = ? AND seq = ?";
    await writer.write(() => db.run(done, name, pending?.seq ?? 0), true);
  }

  async function resumePurges({ db }: Opened): Promise<void> {
    for (const { name } of db.all<{ name: string }>("SELECT name FROM purges"))
      await purgeForgotten(name);
  }

  /** Waits a few seconds for a running worker to erase its files. */
  async function awaitErasure(table: "erasures" | "partial_erasures", name: string): Promise<void> {
    const { disk, db } = open();
    const awaited = (): boolean =>
      !closing.signal.aborted &&
      db.get(`SELECT 1 FROM ${table} WHERE name = ?`, name) !== undefined &&
      (started !== undefined || disk.locked());
    for (let waited = 0; waited < ERASURE_WAIT_MS && awaited(); waited += ERASURE_POLL_MS) {
      await pause(ERASURE_POLL_MS, closing.signal);
    }
  }

  return {
    async start(options: StoreStart): Promise<void> {
      const { disk, db, writer, index } = open();
      if (started) throw new Error("This store has been started already.");
      const unlock = disk.lock();
      const worker = createWorker(db, writer, damage, index, options, closing.signal);
      const unwatch = disk.watch(worker.lookAtAll);
      const leave = (): void => {
        unwatch();
        worker.loseHolds();
        unlock();
      };
      started = { worker, report: options.report, leave };
      worker.lookAtAll();
      call(undefined, resumePurges).catch((error) => {
        if (closing.signal.aborted) return;
        const message = `Deleting a forgotten conversation's rows failed, and will be tried again at the next start: ${describeError(error)}`;
        options.report({ level: "warn", event: "forget-failed", message });
      });
    },

    record: (name: string, key: string, entry: NewEntry, signal?: AbortSignal): Promise<boolean> =>
      call(name, async ({ db, writer, index }) => {
        const written = writer
          .write(() => recordEntry(db, name, key, entry), true, signal)
          .then((seq) => {
            if (seq === undefined) return false;
            started?.worker.look(name);
            // Holders keep the index up, but a script or an import may record much where there is none.
            if (seq % BATCH_ENTRIES === 0) index(name);
            return true;
          });
        // The turn starts ahead of the fsync. Only the confirmation to the platform needs that.
        const [recorded] = await Promise.all([written, writer.sync(signal)]);
        return recorded;
      }),

    read: (name: string, range: Range = {}): Promise<Entry[]> =>
      view(name, [], (db, found) => readEntries(db, found, range)),

    load: (name: string, _?: AbortSignal, limit?: number): Promise<Loaded> =>
      view(name, { entries: [] }, (db, conversation) => loadJournal(db, conversation, limit)),

    async search(name: string, query: Search): Promise<Entry[]> {
      const index = await view(name, undefined, wordIndex);
      const seqs = index ? await call(name, () => searchIndex(index, query)) : [];
      return view(name, [], (db, found) =>
        seqs.flatMap((seq) => readEntries(db, found, { after: seq - 1, before: seq + 1 })),
      );
    },

    list: ({ after = "", limit }: Parameters<Store["list"]>[0]): Promise<string[]> =>
      call(undefined, ({ db }) => {
        const sql =
          "SELECT name FROM conversations WHERE name > ? AND name NOT GLOB 'turnkeeper:*' ORDER BY name LIMIT +?";
        return db
          .all<{ name: string }>(sql, after, Math.min(limit, 2 ** 31))
          .map(({ name }) => name);
      }),

    async work(
      channel: string,
      holder: (hold: Hold) => Promise<Release>,
      stop: AbortSignal,
    ): Promise<void> {
      const { worker } = joined();
      await untilAny([stop, closing.signal], (signal) => worker.work(channel, holder, signal));
    },

    async forget(name: string): Promise<void> {
      if (!(await call(name, ({ db, writer }) => writer.write(() => eraseJournal(db, name)))))
        return;
      damage.clear(name);
      started?.worker.lookAtAll();
      await call(undefined, () => purgeForgotten(name));
      await awaitErasure("erasures", name);
    },

    rewrite: (name: string, change: Rewrite, signal?: AbortSignal): Promise<void> =>
      call(name, ({ db, writer }) => rewriteJournal(db, writer, name, change, signal)),

    async finishErasure(name: string, seq: number): Promise<void> {
      await call(undefined, async ({ disk, db, writer }) => {
        const sql = `INSERT OR IGNORE INTO partial_erasures
                     SELECT name, ? FROM conversations WHERE name = ? AND forgotten_seq < ?`;
        await writer.write(() => db.run(sql, seq, name, seq));
        started?.worker.lookAtAll();
        await disk.scrub(closing.signal);
      });
      await awaitErasure("partial_erasures", name);
    },

    files(name: string): Files {
      const using = <T>(use: (files: Files) => Promise<T>): Promise<T> =>
        call(name, ({ db, writer }) => use(createFiles(db, writer, name)));
      return {
        put: (id, data, signal) => using((files) => files.put(id, data, signal)),
        get: (id) => using((files) => files.get(id)),
        list: () => using((files) => files.list()),
        drop: (ids) => using((files) => files.drop(ids)),
      };
    },

    notes: (channel: string): Notes => ({
      async list(prefix: string): Promise<Map<string, string>> {
        // No UTF-8 text has the byte FF, so it sorts after every continuation of the prefix.
        const rows = await call(undefined, ({ db }) =>
          db.all<{ key: string; value: string }>(
            "SELECT key, value FROM notes WHERE channel = ? AND key >= ? AND key < ? || x'ff'",
            ...[channel, prefix, prefix],
          ),
        );
        return new Map(rows.map(({ key, value }) => [key, value]));
      },
      async set(key: string, value: string): Promise<void> {
        const sql = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)";
        await call(undefined, ({ db, writer }) =>
          writer.write(() => db.run(sql, channel, key, value)),
        );
      },
    }),

    // The only worker always leads.
    lead:
      (channel: string): Lead =>
      async (task, stop): Promise<void> => {
        const { report } = joined();
        await untilAny([stop, closing.signal], async (signal) => {
          for (let count = 1; !signal.aborted; count++) {
            try {
              await task(signal);
            } catch (error) {
              if (signal.aborted) return;
              const message = `Receiving for ${channel} failed, and will start again: ${describeError(error)}`;
              report({ level: "warn", event: "lead-failed", message });
            }
            await pause(backoff(count), signal);
          }
        });
      },

    health: damage.health,

    async close(): Promise<void> {
      if (closing.signal.aborted) return;
      closing.abort();
      opened?.writer.close();
      started?.leave();
      opened?.disk.close();
    },
  };
}

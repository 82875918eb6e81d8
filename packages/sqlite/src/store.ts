import { setMaxListeners } from "node:events";
import {
  backoff,
  type Entry,
  type Files,
  type KeyedEntry,
  type Lead,
  type Loaded,
  type NewEntry,
  type Notes,
  type Range,
  type Reporter,
  type Rewrite,
  type Search,
  type Store,
  type StoreStart,
  searchIndex,
} from "@turnkeeper/core/adapter";
import {
  closedError,
  createFaults,
  type Erasure,
  type Holder,
  noRoomFor,
  notStartedError,
  runLeadTask,
  startedError,
  waitForErasure,
} from "@turnkeeper/scheduler";
import { pause, untilAny } from "@turnkeeper/waiting";
import type { Disk } from "./database/disk.js";
import { type Database, DiskFull } from "./database/driver.js";
import { createWriter } from "./database/writer.js";
import { forgetJournal, requestPurge } from "./erasure/forget.js";
import { createPurger, type Purger } from "./erasure/purge.js";
import { rewriteJournal } from "./erasure/rewrite.js";
import { createFiles } from "./journal/files.js";
import { BATCH_ENTRIES, createIndexer, indexNamed } from "./journal/indexes.js";
import {
  type Conversation,
  findConversation,
  loadJournal,
  readEntries,
  readEntry,
  recordEntries,
} from "./journal/journal.js";
import { wordIndex } from "./journal/search.js";
import type { JournalAccess } from "./work/job.js";
import { createWorker, type Worker } from "./work/worker.js";

interface Opened extends JournalAccess {
  disk: Disk;
  purger: Purger;
}

/** The disk is opened at first use, so that its faults arrive as rejections. */
export function createStore(openDisk: () => Disk): Omit<Required<Store>, "dataDir" | "redact"> {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  let opened: Opened | undefined;
  let started: { worker: Worker; report: Reporter; leave(): void } | undefined;
  const faults = createFaults((report) => started?.report(report), closing.signal);

  function open(): Opened {
    if (closing.signal.aborted) throw closedError();
    if (opened) return opened;
    const disk = openDisk();
    const writer = createWriter(disk);
    const index = createIndexer(disk.db, writer, faults);
    const purger = createPurger(disk, writer, faults, closing.signal);
    opened = { disk, db: disk.db, writer, index, purger };
    return opened;
  }

  function requireWorker(): Worker {
    open();
    if (!started) throw notStartedError();
    return started.worker;
  }

  /** Makes one of the store's calls, and notes any damage that the call meets. */
  const call = <T>(name: string | undefined, body: (store: Opened) => T | Promise<T>): Promise<T> =>
    faults.watch(name, () => body(open()));

  const write = <T>(
    name: string | undefined,
    change: (db: Database) => T,
    signal?: AbortSignal,
  ): Promise<T> => call(name, ({ db, writer }) => writer.write(() => change(db), signal));

  /** Reads a conversation as it stood at one moment. */
  const view = <T>(
    name: string,
    ifUnknown: T,
    read: (db: Database, found: Conversation) => T,
  ): Promise<T> =>
    call(name, ({ db }) =>
      db.transaction("DEFERRED", () => {
        const conversation = findConversation(db, name);
        return conversation ? read(db, conversation) : ifUnknown;
      }),
    );

  /** Waits a few seconds for a running worker to erase its files. */
  function waitForWorker(kind: Erasure["kind"], name: string): Promise<void> {
    const { disk, db } = open();
    const isPending = (): boolean =>
      db.get(`SELECT 1 FROM ${kind} WHERE name = ?`, name) !== undefined &&
      (started !== undefined || disk.locked());
    return waitForErasure(isPending, closing.signal);
  }

  return {
    async start(start: StoreStart): Promise<void> {
      const store = open();
      if (started) throw startedError();
      const unlock = store.disk.lock();
      const worker = createWorker(store, start, faults, closing.signal);
      const unwatch = store.disk.watch(worker.catchUp);
      const leave = (): void => {
        unwatch();
        unlock();
      };
      started = { worker, report: start.report, leave };
      worker.catchUp();
      store.purger.purgeInBackground();
    },

    async record(
      name: string,
      key: string,
      entry: NewEntry,
      signal?: AbortSignal,
    ): Promise<boolean> {
      const records = [{ key, entry }];
      const { added, lastSeq } = await write(
        name,
        (db) => recordEntries(db, name, records),
        signal,
      );
      if (added === 0) return false;
      started?.worker.recorded(name, lastSeq);
      // Holders keep the indexes up, but a script may record much with no holder.
      if (lastSeq % BATCH_ENTRIES === 0) opened?.index(name);
      return true;
    },

    async recordAll(
      name: string,
      records: readonly KeyedEntry[],
      signal?: AbortSignal,
    ): Promise<number> {
      function recordAndIndex(db: Database): ReturnType<typeof recordEntries> {
        const recorded = recordEntries(db, name, records);
        indexNamed(db, name);
        return recorded;
      }
      const { added, lastSeq } = await write(name, recordAndIndex, signal);
      if (added > 0) started?.worker.recorded(name, lastSeq);
      return added;
    },

    read: (name: string, range: Range = {}): Promise<Entry[]> =>
      view(name, [], (db, found) => readEntries(db, found, range)),

    load: (name: string, _?: AbortSignal, limit?: number): Promise<Loaded> =>
      view(name, { entries: [] }, (db, found) => loadJournal(db, found, limit)),

    async search(name: string, query: Search): Promise<Entry[]> {
      const index = await view(name, undefined, wordIndex);
      const seqs = index ? await call(name, () => searchIndex(index, query)) : [];
      return view(name, [], (db, found) => seqs.flatMap((seq) => readEntry(db, found, seq) ?? []));
    },

    async list({ after = "", limit }: Parameters<Store["list"]>[0]): Promise<string[]> {
      const sql =
        "SELECT name FROM conversations WHERE name > ? AND name NOT GLOB 'turnkeeper:*' ORDER BY name LIMIT +?";
      const rows = await call(undefined, ({ db }) =>
        db.all<{ name: string }>(sql, after, Math.min(limit, 2 ** 31)),
      );
      return rows.map(({ name }) => name);
    },

    work: async (channel: string, holder: Holder, stop: AbortSignal): Promise<void> =>
      requireWorker().work(channel, holder, stop),

    async forget(name: string): Promise<void> {
      await write(name, (db) => forgetJournal(db, name));
      faults.clear(name);
      started?.worker.catchUp();
      await open().purger.purge();
      await waitForWorker("erasures", name);
    },

    async rewrite(name: string, change: Rewrite, signal?: AbortSignal): Promise<void> {
      await write(name, (db) => rewriteJournal(db, name, change), signal);
      opened?.purger.purgeLater();
    },

    async finishErasure(name: string, seq: number): Promise<void> {
      const sql = `INSERT OR IGNORE INTO partial_erasures
                   SELECT name, ? FROM conversations WHERE name = ? AND forgotten_seq < ?`;
      await write(undefined, (db) => {
        db.run(sql, seq, name, seq);
        requestPurge(db, name);
      });
      open().purger.purgeLater();
      started?.worker.catchUp();
      await waitForWorker("partial_erasures", name);
    },

    async purge(): Promise<void> {
      const { disk, purger } = open();
      // The damaged copy may hold text that the salvage lost, and so that no erasure could find.
      disk.deleteDamagedCopy();
      await purger.purge();
    },

    files(name: string): Files {
      const using = <T>(use: (files: Files) => Promise<T>): Promise<T> =>
        call(name, ({ disk, writer }) => use(createFiles(disk, writer, name)));
      return {
        put: (id, data, signal) =>
          using((files) => files.put(id, data, signal)).catch((error: unknown) => {
            throw error instanceof DiskFull ? noRoomFor(data) : error;
          }),
        get: (id) => using((files) => files.get(id)),
        list: () => using((files) => files.list()),
        drop: (ids) => using((files) => files.drop(ids)),
      };
    },

    notes: (channel: string): Notes => ({
      async list(prefix: string): Promise<Map<string, string>> {
        // No UTF-8 text has the byte FF, so that sorts after every continuation of the prefix.
        const sql =
          "SELECT key, value FROM notes WHERE channel = ? AND key >= ? AND key < ? || x'ff'";
        const rows = await call(undefined, ({ db }) =>
          db.all<{ key: string; value: string }>(sql, channel, prefix, prefix),
        );
        return new Map(rows.map(({ key, value }) => [key, value]));
      },
      async set(key: string, value: string): Promise<void> {
        const sql = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)";
        await write(undefined, (db) => db.run(sql, channel, key, value));
      },
    }),

    // The only worker always leads.
    lead:
      (channel: string): Lead =>
      async (task, stop): Promise<void> => {
        requireWorker();
        await untilAny([stop, closing.signal], async (signal) => {
          for (let failures = 1; !signal.aborted; failures++) {
            await runLeadTask(channel, task, signal, faults);
            await pause(backoff(failures), signal);
          }
        });
      },

    health: faults.health,

    async close(): Promise<void> {
      // A bot that stays down must not keep erased text. A failed purge is made at the next start.
      if (started) await opened?.purger.purge().catch(() => {});
      if (closing.signal.aborted) return;
      closing.abort();
      opened?.writer.close();
      started?.leave();
      opened?.disk.close();
    },
  };
}

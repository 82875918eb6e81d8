import { setMaxListeners } from "node:events";
import type {
  Entry,
  Hold,
  Lead,
  Loaded,
  NewEntry,
  Notes,
  Range,
  Release,
  Reporter,
  Search,
  Store,
  StoreStart,
} from "@turnkeeper/core/adapter";
import { backoff, describeError } from "@turnkeeper/core/adapter";
import { pause, untilAny } from "@turnkeeper/waiting";
import type { Disk } from "./disk.js";
import type { Database } from "./driver.js";
import { eraseJournal, scrub } from "./forget.js";
import { findConversation, loadJournal, readEntries, recordEntry } from "./journal.js";
import { searchEntries } from "./search.js";
import { indexWords } from "./words.js";
import { createWorker, type Worker } from "./worker.js";
import { closedError, createWriter, type Writer } from "./writer.js";

const ERASURE_WAIT_MS = 5000;
const ERASURE_POLL_MS = 20;

/** The disk is opened at first use, so that its faults arrive as rejections. */
export function createStore(openDisk: () => Disk): Store {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  let opened: { disk: Disk; db: Database; writer: Writer } | undefined;
  let started: { worker: Worker; report: Reporter; leave(): void } | undefined;

  function open(): NonNullable<typeof opened> {
    if (closing.signal.aborted) throw closedError();
    if (opened) return opened;
    const disk = openDisk();
    opened = { disk, db: disk.db, writer: createWriter(disk) };
    return opened;
  }

  function joined(): NonNullable<typeof started> {
    open();
    if (!started) throw new Error("Call the store's start() before work() or lead().");
    return started;
  }

  /** Reads a conversation as it stood at one moment. */
  function view<T>(name: string, unknown: T, read: (db: Database, id: number) => T): T {
    const { db } = open();
    return db.transaction("DEFERRED", () => {
      const conversation = findConversation(db, name);
      return conversation ? read(db, conversation.id) : unknown;
    });
  }

  return {
    async start(options: StoreStart): Promise<void> {
      const { disk, db, writer } = open();
      if (started) throw new Error("This store has been started already.");
      const unlock = disk.lock();
      const worker = createWorker(db, writer, options, closing.signal);
      const unwatch = disk.watch(worker.lookAround);
      const leave = (): void => {
        unwatch();
        worker.loseHolds();
        unlock();
      };
      started = { worker, report: options.report, leave };
      worker.lookAround();
    },

    async record(name: string, key: string, entry: NewEntry): Promise<boolean> {
      const { db, writer } = open();
      const written = writer
        .write(() => recordEntry(db, name, key, entry), true)
        .then((recorded) => {
          if (recorded) started?.worker.look(name);
          return recorded;
        });
      // The turn starts ahead of the fsync. Only the confirmation to the platform needs that.
      const [recorded] = await Promise.all([written, writer.sync()]);
      return recorded;
    },

    read: async (name: string, range: Range = {}): Promise<Entry[]> =>
      view(name, [], (db, id) => readEntries(db, id, range)),

    load: async (name: string): Promise<Loaded> => view(name, { entries: [] }, loadJournal),

    async search(name: string, query: Search): Promise<Entry[]> {
      const { db, writer } = open();
      return writer.write(() => {
        const conversation = findConversation(db, name);
        if (!conversation) return [];
        indexWords(db, conversation);
        return searchEntries(db, conversation.id, query);
      }, true);
    },

    async list({ after = "", limit }: Parameters<Store["list"]>[0]): Promise<string[]> {
      const sql = "SELECT name FROM conversations WHERE name > ? ORDER BY name LIMIT +?";
      const rows = open().db.all<{ name: string }>(sql, after, Math.min(limit, 2 ** 31));
      return rows.map(({ name }) => name);
    },

    async work(
      channel: string,
      holder: (hold: Hold) => Promise<Release>,
      stop: AbortSignal,
    ): Promise<void> {
      const { worker } = joined();
      await untilAny([stop, closing.signal], (signal) => worker.work(channel, holder, signal));
    },

    async forget(name: string): Promise<void> {
      const { disk, db, writer } = open();
      if (!(await writer.write(() => eraseJournal(db, name)))) return;
      started?.worker.lookAround();
      await scrub(open().db, closing.signal);
      const awaited = (): boolean =>
        !closing.signal.aborted &&
        db.get("SELECT 1 FROM erasures WHERE name = ?", name) !== undefined &&
        (started !== undefined || disk.locked());
      for (let waited = 0; waited < ERASURE_WAIT_MS && awaited(); waited += ERASURE_POLL_MS) {
        await pause(ERASURE_POLL_MS, closing.signal);
      }
    },

    notes: (channel: string): Notes => ({
      async list(prefix: string): Promise<Map<string, string>> {
        // No UTF-8 text has the byte FF, so it sorts after every continuation of the prefix.
        const rows = open().db.all<{ key: string; value: string }>(
          "SELECT key, value FROM notes WHERE channel = ? AND key >= ? AND key < ? || x'ff'",
          ...[channel, prefix, prefix],
        );
        return new Map(rows.map(({ key, value }) => [key, value]));
      },
      async set(key: string, value: string): Promise<void> {
        const { db, writer } = open();
        const sql = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)";
        await writer.write(() => db.run(sql, channel, key, value));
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

    async close(): Promise<void> {
      if (closing.signal.aborted) return;
      closing.abort();
      opened?.writer.close();
      started?.leave();
      opened?.disk.close();
    },
  };
}

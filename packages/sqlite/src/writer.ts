import { describeError } from "@turnkeeper/core/adapter";
import type { Disk } from "./disk.js";
import { isBusy } from "./driver.js";
import { copyLog, touch } from "./schema.js";

const BUSY_RETRY_MS = 25;
/** Long enough for another process, which has to poll for the lock, to get it. */
const STEP_GAP_MS = 5;
/** Each settled write sets more work off, and a crowd's all at once would block the event loop. */
const SETTLED_AT_ONCE = 12;

/** Commits the writes of one turn of the event loop together, so that they share an fsync. */
export interface Writer {
  /**
   * `change` runs in a transaction, perhaps more than once, so it must touch only the database.
   * A `losable` write is not fsynced on its own account. One that still waits for another
   * process's lock when `signal` aborts is given up.
   */
  write<T>(change: () => T, losable?: boolean, signal?: AbortSignal): Promise<T>;
  /** Makes earlier `losable` writes durable, once the work that they set off has started. */
  sync(signal?: AbortSignal): Promise<void>;
  /**
   * One of many large writes in a row. It is copied from the log at once, since a whole log of such
   * writes would block the event loop when it is copied.
   */
  writeLarge<T>(change: () => T, losable?: boolean, signal?: AbortSignal): Promise<T>;
  /** Writes `step` again while it returns `true`, and lets other writes in between. */
  inSteps(step: () => boolean): Promise<void>;
  /** Commits what is waiting, and refuses the rest. */
  close(): void;
}

interface Write {
  change(): unknown;
  losable: boolean;
  signal?: AbortSignal | undefined;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export const closedError = (): Error => new Error("The store is closed.");

export function explainWriteError(cause: unknown): unknown {
  const reason = describeError(cause);
  if (!/disk is full|disk I\/O error/.test(reason)) return cause;
  return new Error(`Cannot write to the SQLite database: ${reason}. Free some disk space.`, {
    cause,
  });
}

export function createWriter(disk: Disk): Writer {
  const { db, durable } = disk;
  let waiting: Write[] = [];
  let syncs: Write[] = [];
  const settling: (() => void)[] = [];
  /** Only one, or under steady load they would pile up and never get their turn. */
  let putOff: NodeJS.Immediate | undefined;
  let scheduled = false;
  let syncing = true;
  let closed = false;

  function commit(batch: Write[]): void {
    try {
      const sync = batch.some(({ losable }) => !losable);
      if (durable && sync !== syncing) db.exec(`PRAGMA synchronous = ${sync ? "FULL" : "NORMAL"}`);
      syncing = sync;
      const results = db.transaction("IMMEDIATE", () => batch.map(({ change }) => change()));
      for (const [index, { resolve }] of batch.entries())
        settling.push(() => resolve(results[index]));
    } catch (error) {
      if (isBusy(error) && !closed) waiting = waiting.concat(batch);
      else if (batch.length === 1 || isBusy(error)) {
        for (const { reject } of batch) reject(explainWriteError(error));
      } else {
        // One write's fault must not fail its neighbours.
        for (const write of batch) {
          if (waiting.length > 0) waiting.push(write);
          else commit([write]);
        }
      }
    }
  }

  function settle(): void {
    for (const resolve of settling.splice(0, durable && !closed ? SETTLED_AT_ONCE : Infinity))
      resolve();
    if (settling.length > 0) setImmediate(settle);
  }

  function flush(): void {
    clearImmediate(putOff);
    // What the rest of the last commit sets off can share this one.
    if (settling.length > 0 && !closed) {
      putOff = setImmediate(flush);
      return;
    }
    const batch = waiting.filter(({ signal }) => !signal?.aborted);
    for (const { signal, reject } of waiting) if (signal?.aborted) reject(signal.reason);
    waiting = [];
    if (batch.length > 0) commit(batch);
    settle();
    scheduled = waiting.length > 0;
    if (scheduled) setTimeout(flush, BUSY_RETRY_MS);
    else if (batch.length > 0) disk.wrote();
  }

  function flushWithSyncs(): void {
    waiting = waiting.concat(syncs);
    syncs = [];
    flush();
  }

  const writer: Writer = {
    write: <T>(change: () => T, losable = false, signal?: AbortSignal): Promise<T> =>
      new Promise<T>((resolve, reject) => {
        if (closed) throw closedError();
        waiting.push({ change, losable, signal, resolve, reject });
        if (scheduled) return;
        scheduled = true;
        // With no fsync to share there is nothing to wait for, and fake timers cannot stall it.
        if (durable && !losable) setImmediate(flush);
        else queueMicrotask(flush);
      }),
    sync: (signal?: AbortSignal): Promise<void> =>
      new Promise<void>((resolve, reject) => {
        if (closed) throw closedError();
        if (!durable) return resolve();
        const count = syncs.push({
          change: () => touch(db),
          losable: false,
          signal,
          resolve,
          reject,
        });
        if (count === 1) setImmediate(flushWithSyncs);
      }),
    async writeLarge<T>(change: () => T, losable?: boolean, signal?: AbortSignal): Promise<T> {
      const result = await writer.write(change, losable, signal);
      if (!closed) copyLog(db, "PASSIVE");
      return result;
    },
    async inSteps(step: () => boolean): Promise<void> {
      while (await writer.writeLarge(step))
        await new Promise((next) => setTimeout(next, STEP_GAP_MS));
    },
    close(): void {
      closed = true;
      flushWithSyncs();
    },
  };
  return writer;
}

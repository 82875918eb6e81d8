import { describeError } from "@turnkeeper/core/adapter";
import { copyWal } from "../wal.js";
import type { Disk } from "./disk.js";
import { isBusy } from "./driver.js";

const BUSY_RETRY_MS = 25;
/** Long enough for another process, which has to poll for the lock, to get it. */
const STEP_GAP_MS = 5;
/** Each settled write sets more work off, and a crowd's all at once would block the event loop. */
const SETTLED_AT_ONCE = 12;

/** Commits the writes that come together in one transaction. */
export interface Writer {
  /**
   * `change` runs in a transaction, perhaps more than once, so it must touch only the database.
   * A `losable` write waits for no fsync. One that still waits for another process's lock when
   * `signal` aborts is given up.
   */
  write<T>(change: () => T, losable?: boolean, signal?: AbortSignal): Promise<T>;
  /** Makes earlier `losable` writes durable. What they set off does not wait for that. */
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
  const { db } = disk;
  let waiting: Write[] = [];
  const settling: (() => void)[] = [];
  /** Only one, or under steady load they would pile up and never get their turn. */
  let putOff: NodeJS.Immediate | undefined;
  let scheduled = false;
  let closed = false;

  function commit(batch: Write[]): void {
    try {
      const results = db.transaction("IMMEDIATE", () => batch.map(({ change }) => change()));
      for (const [index, { losable, resolve, reject }] of batch.entries()) {
        const done = (): void => resolve(results[index]);
        if (losable || !disk.sync) settling.push(done);
        else
          disk.sync().then(
            () => settleSoon(done),
            (error) => reject(explainWriteError(error)),
          );
      }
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
    for (const resolve of settling.splice(0, disk.sync && !closed ? SETTLED_AT_ONCE : Infinity))
      resolve();
    if (settling.length > 0) setImmediate(settle);
  }

  function settleSoon(done: () => void): void {
    if (settling.push(done) === 1) queueMicrotask(settle);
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

  const writer: Writer = {
    write: <T>(change: () => T, losable = false, signal?: AbortSignal): Promise<T> =>
      new Promise<T>((resolve, reject) => {
        if (closed) throw closedError();
        waiting.push({ change, losable, signal, resolve, reject });
        if (scheduled) return;
        scheduled = true;
        queueMicrotask(flush);
      }),
    // An empty write, so that it queues behind those that are not committed yet.
    sync: async (signal?: AbortSignal): Promise<void> =>
      disk.sync && writer.write(() => {}, false, signal),
    async writeLarge<T>(change: () => T, losable?: boolean, signal?: AbortSignal): Promise<T> {
      const result = await writer.write(change, losable, signal);
      if (!closed) copyWal(db, "PASSIVE");
      return result;
    },
    async inSteps(step: () => boolean): Promise<void> {
      // As in `writeLarge`, but a job of one step is too small to be worth a copy.
      while (await writer.write(step)) {
        if (!closed) copyWal(db, "PASSIVE");
        await new Promise((next) => setTimeout(next, STEP_GAP_MS));
      }
    },
    close(): void {
      closed = true;
      flush();
    },
  };
  return writer;
}

import { closedError } from "@turnkeeper/scheduler";
import type { Disk } from "./disk.js";
import { isBusy } from "./driver.js";

const BUSY_RETRY_MS = 25;

/** Commits the writes that come together in one transaction, so that they share an fsync. */
export interface Writer {
  /**
   * `change` runs in a transaction, perhaps more than once, so it must touch only the database.
   * A write that still waits for another process's lock when `signal` aborts is given up.
   */
  write<T>(change: () => T, signal?: AbortSignal): Promise<T>;
  /** Commits the writes that are waiting, and refuses later ones. */
  close(): void;
}

interface Write {
  change(): unknown;
  signal: AbortSignal | undefined;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export function createWriter(disk: Disk): Writer {
  let waiting: Write[] = [];
  let closed = false;

  function commit(batch: Write[]): void {
    try {
      const results = disk.db.transaction("IMMEDIATE", () => batch.map(({ change }) => change()));
      for (const [index, { resolve }] of batch.entries()) resolve(results[index]);
    } catch (error) {
      if (isBusy(error) && !closed) waiting = waiting.concat(batch);
      else if (batch.length === 1 || isBusy(error)) for (const { reject } of batch) reject(error);
      else commitSingly(batch);
    }
  }

  /** One write's fault must not fail the others. They keep their order if one has to wait. */
  function commitSingly(batch: Write[]): void {
    for (const write of batch) {
      if (waiting.length > 0) waiting.push(write);
      else commit([write]);
    }
  }

  function flush(): void {
    const batch = waiting.filter(({ signal }) => !signal?.aborted);
    for (const { signal, reject } of waiting) if (signal?.aborted) reject(signal.reason);
    waiting = [];
    if (batch.length === 0) return;
    commit(batch);
    if (waiting.length > 0) setTimeout(flush, BUSY_RETRY_MS);
    else disk.wrote();
  }

  return {
    write: <T>(change: () => T, signal?: AbortSignal): Promise<T> =>
      new Promise<T>((resolve, reject) => {
        if (closed) throw closedError();
        if (waiting.push({ change, signal, resolve, reject }) === 1) disk.defer(flush);
      }),
    close(): void {
      closed = true;
      flush();
    },
  };
}

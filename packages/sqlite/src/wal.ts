import { closeSync, fdatasync, fstatSync, openSync, realpathSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { pause } from "@turnkeeper/waiting";
import { coalesce } from "./coalesce.js";
import type { Database } from "./database/driver.js";

/** Each turn rewrites the same few pages, which a longer log copies back only once. */
const WAL_BYTES = 16_000_000;
/** SQLite's own limit, for when commits come with no fsync. It is twice as much. */
export const WAL_PAGES = 8000;
const RETRY_MS = 100;

export const walFile = (databasePath: string): string => `${realpathSync(databasePath)}-wal`;

export const lockedError = (): Error => new Error("database is locked");

/** Moves the whole write-ahead log into the main file, or throws. */
export function emptyWal(db: Database): void {
  if (db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy) throw lockedError();
}

/** Copies as much of the log into the main file as it can. */
export function copyWal(db: Database, mode: "PASSIVE" | "TRUNCATE"): void {
  try {
    db.exec(`PRAGMA wal_checkpoint(${mode})`);
  } catch {
    // On a full disk the log stays, and is read at the next open.
  }
}

export interface Wal {
  /** Makes every commit so far durable. Calls in one turn of the event loop share an fsync. */
  sync(): Promise<void>;
  /** A `sync` that has been called still finishes. */
  close(): void;
}

/**
 * `synchronous = FULL` adds to `NORMAL` only an fsync of the log after each commit, during which
 * the event loop would stand still. This runs it on the thread pool. SQLite has no lock on the
 * log's file, so a second descriptor is safe.
 */
export function openWal(db: Database, databasePath: string): Wal {
  // The file is cut back when the log starts again, so that its size tells when that is due.
  db.exec(`PRAGMA journal_size_limit = ${WAL_BYTES}`);
  // SQLite makes the file at the first read.
  db.get("PRAGMA user_version");
  // The folder may be read-only, and only Windows wants write access for an fsync.
  const fd = openSync(walFile(databasePath), process.platform === "win32" ? "r+" : "r");
  const closing = new AbortController();
  let failure: unknown;

  // When an fsync fails, its commits stand, so a rejection would have them written twice. And the
  // next fsync would pass without writing what this one dropped. So they go to the main file.
  async function recover(): Promise<void> {
    for (; !closing.signal.aborted; await pause(RETRY_MS, closing.signal)) {
      try {
        emptyWal(db);
        failure = undefined;
        return;
      } catch {
        // Callers have deadlines of their own.
      }
    }
    throw failure;
  }

  const sync = coalesce(async () => {
    failure ??= await promisify(fdatasync)(fd).catch((error: unknown) => error);
    if (failure) await recover();
    // A copy blocks the event loop, and is shortest now, with the log just synced.
    else if (!closing.signal.aborted && fstatSync(fd).size > WAL_BYTES) copyWal(db, "PASSIVE");
  }, setImmediate);
  return {
    sync,
    close(): void {
      closing.abort();
      // Behind any fsync that still needs the descriptor.
      sync()
        .finally(() => closeSync(fd))
        .catch(() => {});
    },
  };
}

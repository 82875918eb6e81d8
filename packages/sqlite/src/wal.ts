import { closeSync, fdatasync, openSync, realpathSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { pause } from "@turnkeeper/waiting";
import { coalesce } from "./coalesce.js";
import type { Database } from "./driver.js";

/** 16 MB. Each turn rewrites the same few pages, which a longer log copies back only once. */
export const LOG_PAGES = 4000;
const RETRY_MS = 100;

export const logFile = (databasePath: string): string => `${realpathSync(databasePath)}-wal`;

export const lockedError = (): Error => new Error("database is locked");

/** Moves the whole write-ahead log into the main file, or throws. */
export function emptyLog(db: Database): void {
  if (db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy) throw lockedError();
}

/** Copies as much of the log into the main file as it can. */
export function copyLog(db: Database, mode: "PASSIVE" | "TRUNCATE"): void {
  try {
    db.exec(`PRAGMA wal_checkpoint(${mode})`);
  } catch {
    // On a full disk the log stays, and is read at the next open.
  }
}

export interface Log {
  /** Makes every commit so far durable. Calls in one turn of the event loop share an fsync. */
  sync(): Promise<void>;
  /** A `sync` that has been called still finishes. */
  close(): void;
}

/**
 * `synchronous = FULL` adds to `NORMAL` only an fsync of the log after each commit, during which
 * the event loop would stand still. This makes it on another thread. SQLite has no lock on the
 * log's file, so a second descriptor is safe.
 */
export function openLog(db: Database, databasePath: string): Log {
  // SQLite makes the file at the first read.
  db.get("PRAGMA user_version");
  const fd = openSync(logFile(databasePath), "r+");
  const closing = new AbortController();

  // The commits stand, so a rejection would have their callers write them twice. And a second
  // fsync would pass without writing what the first one dropped.
  async function saveInMainFile(cause: unknown): Promise<void> {
    for (; !closing.signal.aborted; await pause(RETRY_MS, closing.signal)) {
      try {
        return emptyLog(db);
      } catch {
        // Callers have deadlines of their own.
      }
    }
    throw cause;
  }

  const sync = coalesce(() => promisify(fdatasync)(fd).catch(saveInMainFile), setImmediate);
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

import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers";
import { describeError } from "@turnkeeper/core/adapter";
import { indexAll } from "../journal/indexes.js";
import { connect, type Database, isBusy, tryTruncateLog } from "./driver.js";
import { foreignFile, migrate, SCHEMA_VERSION, schemaVersion } from "./schema.js";

/** Where a store's database lies, and how it meets the other stores that use it. */
export interface Disk {
  db: Database;
  /** Calls `commit` once the writes that can share it have had their chance to come. */
  defer(commit: () => void): void;
  freeBytes(): number;
  /** Takes the worker's lock or throws, and returns what frees it. */
  lock(): () => void;
  /** Whether any store has the worker's lock. */
  locked(): boolean;
  /** Calls `listener` after other stores have written, until the returned function is called. */
  watch(listener: () => void): () => void;
  /** Tells other stores of a write, where they cannot see it for themselves. */
  wrote(): void;
  /** Deletes what a salvage has left beside the database, since text cannot be erased from that. */
  deleteDamagedCopy(): void;
  close(): void;
}

const WATCH_MS = 100;
const OPEN_TIMEOUT_MS = 5000;
/** SQLite waits for a lock with the event loop stopped, so the writer does any longer waiting. */
const BLOCKING_TIMEOUT_MS = 20;
/** After a large transaction, the write-ahead log is cut back to this size. */
const LOG_BYTES = 8 << 20;
/** This is long enough to outlast another process's `locked()`. */
const LOCK_TIMEOUT_MS = 200;
const STICKY_BIT = 0o1000;

export const databaseFile = (dir: string): string => join(dir, "turnkeeper.db");
/** A salvage writes the first of these files, and keeps the damaged database as the second. */
export const salvageFiles = (dir: string): [draft: string, damaged: string] => [
  `${databaseFile(dir)}.salvaged`,
  `${databaseFile(dir)}.damaged`,
];

interface OpenOptions {
  durable?: boolean;
  /** With `false`, a file of an older schema is opened as it is. */
  upgrade?: boolean;
}

function makePrivateFolder(dir: string): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  // A folder that others use too, such as a project's root, keeps its permissions.
  const { uid, mode } = statSync(dir);
  const ours = uid === process.getuid?.() && !(mode & STICKY_BIT) && readdirSync(dir).length === 0;
  if (ours) chmodSync(dir, 0o700);
}

/** SQLite gives its side files the permissions of the main one. */
export function connectPrivately(path: string): Database {
  // Closing any descriptor of a file drops this process's locks on it, so only a new one is opened.
  if (!existsSync(path)) writeFileSync(path, "", { flag: "a", mode: 0o600 });
  return connect(path);
}

function useWal(db: Database): void {
  // This change does not wait for a lock by itself, and two first openers can collide on it.
  for (const deadline = performance.now() + OPEN_TIMEOUT_MS; ; ) {
    try {
      db.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw error;
    }
  }
}

/** An older bot would fail on the new schema, so none may be running. */
function upgradeSchema(db: Database, dir: string): void {
  const path = databaseFile(dir);
  const lock = tryLock(dir, LOCK_TIMEOUT_MS);
  try {
    // Another opener may have the lock for its own upgrade, and the transaction below waits for that.
    if (lock) {
      migrate(db, path);
      indexAll(db);
    } else if (db.transaction("IMMEDIATE", () => schemaVersion(db, path)) < SCHEMA_VERSION) {
      throw new Error(
        `${path} is in use by an older Turnkeeper. Stop that first, so that this one can upgrade the file.`,
      );
    }
  } finally {
    lock?.close();
  }
}

function openDatabase(dir: string, { durable = true, upgrade = true }: OpenOptions): Database {
  const path = databaseFile(dir);
  let db: Database | undefined;
  try {
    makePrivateFolder(dir);
    db = connectPrivately(path);
    db.exec(`PRAGMA busy_timeout = ${OPEN_TIMEOUT_MS}`);
    const version = schemaVersion(db, path);
    // NORMAL can lose the last commits in a power cut, but unlike OFF it cannot corrupt the file.
    db.exec(`PRAGMA synchronous = ${durable ? "FULL" : "NORMAL"}`);
    // On macOS, a plain fsync does not reach the disk.
    db.exec("PRAGMA fullfsync = ON");
    db.exec(`PRAGMA secure_delete = ON; PRAGMA journal_size_limit = ${LOG_BYTES}`);
    useWal(db);
    if (version === 0) migrate(db, path);
    else if (version < SCHEMA_VERSION && upgrade) upgradeSchema(db, dir);
    db.exec(`PRAGMA busy_timeout = ${BLOCKING_TIMEOUT_MS}`);
    return db;
  } catch (cause) {
    db?.close();
    const reason = describeError(cause);
    if (reason.startsWith(path)) throw cause;
    if (/not a database/.test(reason)) throw foreignFile(path);
    throw new Error(
      `Cannot open ${path}: ${reason}. Check that the folder is writable by this user and that its disk has room.`,
      { cause },
    );
  }
}

/** The lock is an open transaction on an empty database, so it ends when its process does. */
function tryLock(dir: string, timeoutMs: number): Database | undefined {
  const lock = connectPrivately(join(dir, "turnkeeper.lock"));
  try {
    lock.exec(`PRAGMA busy_timeout = ${timeoutMs}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
    return lock;
  } catch (error) {
    lock.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
}

export function openFolder(dir: string, options: OpenOptions = {}): Disk {
  const db = openDatabase(dir, options);
  const version = (): number | undefined => {
    try {
      return db.get<{ data_version: number }>("PRAGMA data_version")?.data_version;
    } catch {
      return undefined;
    }
  };
  return {
    db,
    defer: (commit: () => void): void => void setImmediate(commit),
    freeBytes(): number {
      const { bavail, bsize } = statfsSync(dir);
      return bavail * bsize;
    },
    lock(): () => void {
      const lock = tryLock(dir, LOCK_TIMEOUT_MS);
      if (lock) {
        return () => {
          // People copy a stopped bot's main file alone, so that file has to be whole.
          tryTruncateLog(db);
          lock.close();
        };
      }
      throw new Error(
        `Another Turnkeeper is already running on ${dir}. Stop it first, or give this one its own data folder. To run several at once, use PostgreSQL.`,
      );
    },
    locked(): boolean {
      const lock = tryLock(dir, 0);
      lock?.close();
      return !lock;
    },
    watch(listener: () => void): () => void {
      let seen = version();
      const timer = setInterval(() => {
        const now = version();
        if (now === seen) return;
        seen = now;
        listener();
      }, WATCH_MS);
      return () => clearInterval(timer);
    },
    wrote(): void {},
    deleteDamagedCopy(): void {
      for (const file of salvageFiles(dir)) rmSync(file, { force: true });
    },
    close: (): void => db.close(),
  };
}

/** Opens a stopped bot's store, and keeps bots out until it is closed. */
export function openStopped(dir: string, options?: OpenOptions): Pick<Disk, "db" | "close"> {
  if (!existsSync(databaseFile(dir))) {
    throw new Error(`There is no ${databaseFile(dir)} to copy. Check the data folder's path.`);
  }
  const disk = openFolder(dir, options);
  try {
    if (disk.locked()) {
      throw new Error(`A bot is running on ${dir}. Stop it before copying its conversations.`);
    }
    const unlock = disk.lock();
    return {
      db: disk.db,
      close(): void {
        unlock();
        disk.close();
      },
    };
  } catch (error) {
    disk.close();
    throw error;
  }
}

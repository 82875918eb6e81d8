import { chmodSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "@turnkeeper/core/adapter";
import { coalesce } from "../coalesce.js";
import { indexAll } from "../journal/indexes.js";
import { scrub } from "../scrub.js";
import { copyWal, openWal, WAL_PAGES, type Wal } from "../wal.js";
import { connect, type Database, isBusy } from "./driver.js";
import { foreignFile, migrate, SCHEMA_VERSION, schemaVersion } from "./schema.js";

/** Where a store's database lies, and how it meets the other stores that use it. */
export interface Disk {
  db: Database;
  /** Makes every commit so far durable. Absent where no write waits for that. */
  sync?: (() => Promise<void>) | undefined;
  /** Takes the worker's lock or throws, and returns what frees it. */
  lock(): () => void;
  /** Whether any store has the worker's lock. */
  locked(): boolean;
  /** Calls `listener` after other stores have written, until the returned function is called. */
  watch(listener: () => void): () => void;
  /** Tells other stores of a write, where they cannot see it for themselves. */
  wrote(): void;
  /** Leaves no copy of what has been deleted so far. */
  scrub(closing: AbortSignal): Promise<void>;
  close(): void;
}

const WATCH_MS = 100;
const OPEN_TIMEOUT_MS = 5000;
/** SQLite waits for a lock with the event loop stopped, so longer waits are the writer's. */
const BLOCKING_TIMEOUT_MS = 20;
const STICKY = 0o1000;

export const databaseFile = (dir: string): string => join(dir, "turnkeeper.db");

function makePrivateFolder(dir: string): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  // A folder that others use too, such as a project's root, keeps its permissions.
  const { uid, mode } = statSync(dir);
  const ours = uid === process.getuid?.() && !(mode & STICKY) && readdirSync(dir).length === 0;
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
function upgrade(db: Database, dir: string): void {
  const path = databaseFile(dir);
  const lock = tryLock(dir, 200);
  try {
    // The lock may be another opener's, whose upgrade this then waits for.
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

function openDatabase(
  dir: string,
  durable: boolean,
  asItIs: boolean,
): { db: Database; wal: Wal | undefined } {
  const path = databaseFile(dir);
  let db: Database | undefined;
  try {
    makePrivateFolder(dir);
    db = connectPrivately(path);
    db.exec(`PRAGMA busy_timeout = ${OPEN_TIMEOUT_MS}`);
    const version = schemaVersion(db, path);
    db.exec(`PRAGMA synchronous = ${durable ? "NORMAL" : "OFF"}`);
    useWal(db);
    if (version === 0) migrate(db, path);
    else if (version < SCHEMA_VERSION && !asItIs) upgrade(db, dir);
    db.exec(`PRAGMA wal_autocheckpoint = ${WAL_PAGES}`);
    db.exec(`PRAGMA secure_delete = ON; PRAGMA busy_timeout = ${BLOCKING_TIMEOUT_MS}`);
    return { db, wal: durable ? openWal(db, path) : undefined };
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

/** An open transaction on an empty database: a file lock, which the OS frees with its process. */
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

/** With `asItIs`, an older schema is not upgraded. */
export function openFolder(dir: string, durable: boolean, asItIs = false): Disk {
  const { db, wal } = openDatabase(dir, durable, asItIs);
  const version = (): number | undefined => {
    try {
      return db.get<{ data_version: number }>("PRAGMA data_version")?.data_version;
    } catch {
      return undefined;
    }
  };
  return {
    db,
    sync: wal?.sync,
    lock(): () => void {
      // Long enough to outlast another process's `locked()`.
      const lock = tryLock(dir, 200);
      if (lock) {
        return () => {
          // Leaves the main file whole by itself, which closing does not do on every driver.
          copyWal(db, "TRUNCATE");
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
    scrub: coalesce((closing: AbortSignal) => scrub(db, databaseFile(dir), closing)),
    close(): void {
      wal?.close();
      db.close();
    },
  };
}

/** Opens a stopped bot's store as it is, and keeps bots out until it is closed. */
export function openStopped(dir: string): Pick<Disk, "db" | "close"> {
  if (!existsSync(databaseFile(dir))) {
    throw new Error(`There is no ${databaseFile(dir)} to copy. Check the data folder's path.`);
  }
  const disk = openFolder(dir, true, true);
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

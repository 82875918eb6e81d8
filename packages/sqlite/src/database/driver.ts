// `node:sqlite` is as old as the user's Node, and SQLite up to 3.51.2 can corrupt a file that two
// processes write in WAL mode. This package brings a later SQLite.
import { backup, DatabaseSync, type StatementSyncInstance } from "@photostructure/sqlite";
import { describeError } from "@turnkeeper/core/adapter";
import { damaged } from "./damage.js";

export type Value = string | number | Uint8Array | null;

/** A connection that prepares each statement once, and throws a permanent `Fault` for damage. */
export interface Database {
  exec(sql: string): void;
  all<Row>(sql: string, ...values: Value[]): Row[];
  get<Row>(sql: string, ...values: Value[]): Row | undefined;
  /** Returns how many rows the statement changed. */
  run(sql: string, ...values: Value[]): number;
  transaction<T>(mode: "DEFERRED" | "IMMEDIATE", body: () => T): T;
  /** Copies the database as it is at one moment, on another thread. */
  copyTo(path: string): Promise<void>;
  close(): void;
}

export class DiskFull extends Error {
  constructor(reason: string) {
    super(`Cannot write to the SQLite database: ${reason}. Free some disk space.`);
  }
}

/** Whether another connection has the lock that was needed. */
export const isBusy = (error: unknown): boolean => /database is locked/.test(describeError(error));

/** How SQLite words corruption, and how FTS5 does, which version 1 of the schema used. */
const DAMAGE = /malformed|corrupt|vtable constructor failed|invalid fts5 file format/;
/** A full disk or an exceeded quota can also show as an I/O error. */
const NO_ROOM = /disk is full|disk I\/O error/;

export function connect(path: string): Database {
  const connection = new DatabaseSync(path);
  const statements = new Map<string, StatementSyncInstance>();
  function prepared(sql: string): StatementSyncInstance {
    const statement = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }
  function explained<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      const reason = describeError(error);
      if (DAMAGE.test(reason)) throw damaged(path);
      throw NO_ROOM.test(reason) ? new DiskFull(reason) : error;
    }
  }
  const all = <Row>(sql: string, ...values: Value[]): Row[] =>
    explained(() => prepared(sql).all(...values));
  const run = (sql: string, ...values: Value[]): number =>
    Number(explained(() => prepared(sql).run(...values)).changes);

  return {
    exec: (sql: string): void => explained(() => connection.exec(sql)),
    all,
    get: <Row>(sql: string, ...values: Value[]): Row | undefined => all<Row>(sql, ...values)[0],
    run,
    transaction<T>(mode: "DEFERRED" | "IMMEDIATE", body: () => T): T {
      run(`BEGIN ${mode}`);
      try {
        const result = body();
        run("COMMIT");
        return result;
      } catch (error) {
        // After a full disk or an I/O error, SQLite has rolled back by itself.
        if (connection.isTransaction) connection.exec("ROLLBACK");
        throw error;
      }
    },
    async copyTo(target: string): Promise<void> {
      // All pages go in one step, since a write between two steps would start the copy again.
      await backup(connection, target, { rate: 2 ** 31 - 1 });
    },
    close(): void {
      // The driver keeps a closed connection's locks until its statements are garbage collected.
      if (connection.isTransaction) connection.exec("ROLLBACK");
      statements.clear();
      connection.close();
    },
  };
}

/** Moves the write-ahead log into the main file and empties the log, or throws. */
export function truncateLog(db: Database): void {
  if (db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy)
    throw new Error("database is locked");
}

export function tryTruncateLog(db: Database): void {
  try {
    truncateLog(db);
  } catch {
    // The log stays while another program reads it or the disk is full, and nothing in it is lost.
  }
}

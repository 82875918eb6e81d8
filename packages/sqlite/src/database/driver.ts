import { createRequire } from "node:module";
import { describeError } from "@turnkeeper/core/adapter";
import { damaged } from "../damage.js";

export type Value = string | number | Uint8Array | null;

interface Statement {
  all(...values: Value[]): unknown[];
  run(...values: Value[]): { changes: number | bigint };
}

interface Connection {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

interface Driver {
  DatabaseSync: new (path: string) => Connection;
  backup(source: Connection, path: string, options: { rate: number }): Promise<unknown>;
}

/** A connection that prepares each statement once, and throws a permanent `Fault` for damage. */
export interface Database {
  exec(sql: string): void;
  all<Row>(sql: string, ...values: Value[]): Row[];
  get<Row>(sql: string, ...values: Value[]): Row | undefined;
  /** Returns how many rows it changed. */
  run(sql: string, ...values: Value[]): number;
  transaction<T>(mode: "DEFERRED" | "IMMEDIATE", body: () => T): T;
  /** Copies the database as it is at one moment, on another thread. */
  copyTo(path: string): Promise<void>;
  close(): void;
}

/** `node:sqlite`, if this Node has it with full-text search. */
function builtIn(): Driver | undefined {
  // Node announces the module as experimental while it loads, which no user can act on.
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    const driver = process.getBuiltinModule("node:sqlite") as Driver | undefined;
    if (!driver?.backup) return undefined;
    const probe = new driver.DatabaseSync(":memory:");
    const fts = probe.prepare("SELECT 1 WHERE sqlite_compileoption_used('ENABLE_FTS5')").all();
    probe.close();
    return fts.length > 0 ? driver : undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

function prebuilt(): Driver {
  try {
    return createRequire(import.meta.url)("@photostructure/sqlite") as Driver;
  } catch (cause) {
    throw new Error(
      `Node ${process.versions.node} has no built-in SQLite with full-text search, and @photostructure/sqlite did not load (${describeError(cause).split("\n")[0]}). Install that package, or use Node 24.`,
      { cause },
    );
  }
}

let driver: Driver | undefined;

/** How SQLite and FTS5 word corruption. The drivers give its code in different ways, or not at all. */
const DAMAGE = /malformed|corrupt|vtable constructor failed|invalid fts5 file format/;

export function connect(path: string): Database {
  driver ??= builtIn() ?? prebuilt();
  const { DatabaseSync, backup } = driver;
  const connection = new DatabaseSync(path);
  const statements = new Map<string, Statement>();
  const prepared = (sql: string): Statement => {
    const statement = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, statement);
    return statement;
  };
  function checked<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      throw DAMAGE.test(describeError(error)) ? damaged(path) : error;
    }
  }
  const all = <Row>(sql: string, ...values: Value[]): Row[] =>
    checked(() => prepared(sql).all(...values)) as Row[];
  const run = (sql: string, ...values: Value[]): number =>
    Number(checked(() => prepared(sql).run(...values)).changes);
  return {
    exec: (sql: string): void => checked(() => connection.exec(sql)),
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
        try {
          connection.exec("ROLLBACK");
        } catch {
          // After a full disk or an I/O error, SQLite has rolled back by itself.
        }
        throw error;
      }
    },
    async copyTo(target: string): Promise<void> {
      // All pages in one step, since a write between two steps would start the copy again.
      await backup(connection, target, { rate: 2 ** 31 - 1 });
    },
    close: (): void => connection.close(),
  };
}

/** Another connection has the lock that was needed. */
export function isBusy(error: unknown): boolean {
  return /database is locked/.test(describeError(error));
}

import { backoff, describeError } from "@turnkeeper/core/adapter";
import { closedError } from "@turnkeeper/scheduler";
import { pause } from "@turnkeeper/waiting";
import pg from "pg";
import { secretsOf, urlForDriver } from "./url.js";

/** How long a database may be away before callers hear of it and holds are given up. */
export const OUTAGE_MS = 30_000;
const STATEMENT_MS = 65_000;
export const DISK_FULL = "53100";

export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;

/** A failure with no password in it. */
export class DatabaseFailure extends Error {
  constructor(
    message: string,
    readonly code: string | undefined,
    /** The connection failed, so a write may or may not have been committed. */
    readonly outage: boolean,
  ) {
    super(message);
  }
}

export interface Database {
  /** The quoted name of our schema. */
  schema: string;
  /** Runs a statement with no retry. */
  once: Query;
  /** For statements that are safe to repeat: tries again through an outage, until `giveUp` aborts. */
  query<Row>(text: string, values?: unknown[], giveUp?: AbortSignal): Promise<Row[]>;
  /** Repeats `attempt` through an outage, unless `giveUp` aborts. */
  retryOutages<T>(attempt: () => Promise<T>, giveUp?: AbortSignal): Promise<T>;
  transaction<T>(body: (query: Query) => Promise<T>): Promise<T>;
  /** A connection outside the pool. */
  client(timeoutMs: number): pg.Client;
  explain(error: unknown): DatabaseFailure;
  close(): Promise<void>;
}

export const isOutage = (error: unknown): boolean =>
  error instanceof DatabaseFailure && error.outage;

function remedy(code: string | undefined, outage: boolean): string {
  if (/CERT|SIGNATURE/.test(code ?? ""))
    return " Check the server's name, and give its authority's certificate in the URL as sslrootcert=FILE.";
  if (outage) return " Check that the server is running, and that the database URL names it.";
  if (code?.startsWith("28")) return " Check the user and password in the database URL.";
  if (code === DISK_FULL) return " Free some of the server's disk space.";
  if (code === "3D000") return " Create that database, or correct its name in the URL.";
  if (code === "42501") return " The user needs CREATE on the database, and to own its schemas.";
  if (code === "42P07") return " That schema is used by something else: choose another `schema`.";
  return "";
}

export function openDatabase(
  url: string,
  schema: string,
  connections: number,
  closing: AbortSignal,
): Database {
  // This has no server settings, since a pooler refuses them at connect, and shares a `SET` among its clients.
  const config: pg.ClientConfig = {
    connectionString: urlForDriver(url),
    fallback_application_name: "turnkeeper",
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    query_timeout: STATEMENT_MS,
  };
  const pool = new pg.Pool({ ...config, max: connections, idleTimeoutMillis: 60_000 });
  // The pool drops a broken connection, and the next statement reports any lasting fault.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const secrets = secretsOf(url);
  let hasAnswered = false;

  function explain(error: unknown): DatabaseFailure {
    if (error instanceof DatabaseFailure) return error;
    const code = error instanceof Error && "code" in error ? String(error.code) : undefined;
    const outage = !(error instanceof pg.DatabaseError) || /^(08|57P|53300)/.test(code ?? "");
    const reason = describeError(error, secrets) || code;
    return new DatabaseFailure(`PostgreSQL: ${reason}.${remedy(code, outage)}`, code, outage);
  }

  const explained = async <T>(result: Promise<T>): Promise<T> => {
    try {
      const value = await result;
      hasAnswered = true;
      return value;
    } catch (error) {
      throw explain(error);
    }
  };
  const once = async <Row>(text: string, values?: unknown[]): Promise<Row[]> =>
    (await explained(pool.query(text, values))).rows;

  async function retryOutages<T>(attempt: () => Promise<T>, giveUp = closing): Promise<T> {
    const deadline = performance.now() + OUTAGE_MS;
    for (let failures = 0; ; failures++) {
      if (closing.aborted) throw closedError();
      giveUp.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        // A server that has never answered is more likely a wrong URL, which waiting cannot mend.
        // It gets a second try, since a process that is busy starting can time out the first.
        const seemsWrong = !hasAnswered && failures > 0;
        if (!isOutage(error) || seemsWrong || performance.now() > deadline) throw error;
        await pause(backoff(failures, 500), giveUp);
        if (giveUp.aborted) throw error;
      }
    }
  }

  return {
    schema: `"${schema}"`,
    once,
    query: <Row>(text: string, values?: unknown[], giveUp?: AbortSignal): Promise<Row[]> =>
      retryOutages(() => once<Row>(text, values), giveUp),
    retryOutages,
    async transaction<T>(body: (query: Query) => Promise<T>): Promise<T> {
      const client = await explained(pool.connect());
      const query = async <Row>(text: string, values?: unknown[]): Promise<Row[]> =>
        (await explained(client.query(text, values))).rows;
      let committed = false;
      try {
        await query("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'");
        const result = await body(query);
        await query("COMMIT");
        committed = true;
        return result;
      } finally {
        // Closing the connection rolls back, whatever state it is in.
        client.release(!committed);
      }
    },
    client: (timeoutMs: number): pg.Client =>
      new pg.Client({ ...config, connectionTimeoutMillis: timeoutMs, query_timeout: timeoutMs }),
    explain,
    close: (): Promise<void> => pool.end(),
  };
}

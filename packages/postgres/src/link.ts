import type pg from "pg";
import * as z from "zod";
import type { Database } from "./database.js";

const TIMEOUT_MS = 3000;

const signalSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("job"), channel: z.string(), node: z.string().nullable() }),
  z.object({ kind: z.literal("recorded"), conversation: z.string(), seq: z.number() }),
  z.object({ kind: z.literal("forgotten"), conversation: z.string(), seq: z.number() }),
  /** A node began or stopped taking work, or gave up a lead. */
  z.object({ kind: z.literal("changed") }),
]);
export type Signal = z.infer<typeof signalSchema>;

/**
 * A node's own connection. It hears signals, which only save time: a heartbeat finds whatever was
 * missed. Heartbeats go over it too, so they test it and never queue behind a busy pool.
 */
export interface Link {
  /** Connects first if need be. One statement at a time. */
  executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult>;
  close(): Promise<void>;
}

function parseSignal(payload = ""): Signal | undefined {
  try {
    return signalSchema.parse(JSON.parse(payload));
  } catch {
    return undefined;
  }
}

export function createLink(db: Database, onSignal: (signal: Signal) => void): Link {
  let current: pg.Client | undefined;

  async function connect(): Promise<pg.Client> {
    const client = db.client(TIMEOUT_MS);
    current = client;
    client.on("error", () => {});
    client.on("notification", ({ payload }) => {
      const signal = parseSignal(payload);
      if (signal) onSignal(signal);
    });
    await client.connect();
    await client.query(`SET synchronous_commit = off; LISTEN ${db.schema}`);
    return client;
  }

  async function close(): Promise<void> {
    const client = current;
    current = undefined;
    await client?.end();
  }

  return {
    async executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult> {
      try {
        return await (current ?? (await connect())).query(text, values);
      } catch (error) {
        close().catch(() => {});
        throw db.explain(error);
      }
    },
    close,
  };
}

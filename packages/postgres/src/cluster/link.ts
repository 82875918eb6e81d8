import type pg from "pg";
import * as z from "zod";
import type { Database, Query } from "../database/database.js";

const TIMEOUT_MS = 3000;

const notificationSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("job"), channel: z.string(), node: z.string().nullable() }),
  z.object({ kind: z.literal("recorded"), conversation: z.string(), seq: z.number() }),
  z.object({ kind: z.literal("forgotten"), conversation: z.string(), seq: z.number() }),
  z.object({ kind: z.literal("erased"), conversation: z.string(), seq: z.number() }),
  /** A node began or stopped taking work, or gave up a lead. */
  z.object({ kind: z.literal("changed") }),
]);
export type Notification = z.infer<typeof notificationSchema>;

/**
 * A node's own connection, for notifications and heartbeats. Notifications only save time, since a
 * heartbeat finds whatever was missed. Heartbeats test the connection, and never wait for a busy pool.
 */
export interface Link {
  /** Connects first if need be. Callers make one query at a time. */
  query: Query;
  close(): Promise<void>;
}

function parseNotification(payload = ""): Notification | undefined {
  try {
    return notificationSchema.parse(JSON.parse(payload));
  } catch {
    return undefined;
  }
}

/**
 * Whether a pooler in transaction mode lends each server connection to several clients. `LISTEN`
 * would then bring notifications to the wrong ones. An idle pooler gives a client the same
 * connection again and again, so a transaction occupies one between the two queries.
 */
export async function sharesConnections(db: Database): Promise<boolean> {
  const sql = "SELECT pg_backend_pid() AS pid";
  const client = db.client(TIMEOUT_MS);
  client.on("error", () => {});
  const ownPid = async (): Promise<unknown> => (await client.query(sql)).rows[0]?.pid;
  try {
    await client.connect();
    const first = await ownPid();
    return await db.transaction(async (query) => {
      const [other] = await query<{ pid: number }>(sql);
      return other?.pid === first || (await ownPid()) !== first;
    });
  } catch (error) {
    throw db.explain(error);
  } finally {
    await client.end();
  }
}

export function createLink(
  db: Database,
  listen: boolean,
  onNotification: (notification: Notification) => void,
): Link {
  let current: pg.Client | undefined;

  async function connect(): Promise<pg.Client> {
    const client = db.client(TIMEOUT_MS);
    current = client;
    client.on("error", () => {});
    client.on("notification", ({ payload }) => {
      const notification = parseNotification(payload);
      if (notification) onNotification(notification);
    });
    await client.connect();
    if (listen) await client.query(`LISTEN ${db.schema}`);
    return client;
  }

  async function close(): Promise<void> {
    const client = current;
    current = undefined;
    await client?.end();
  }

  return {
    async query<Row>(text: string, values?: unknown[]): Promise<Row[]> {
      try {
        return (await (current ?? (await connect())).query(text, values)).rows;
      } catch (error) {
        close().catch(() => {});
        throw db.explain(error);
      }
    },
    close,
  };
}

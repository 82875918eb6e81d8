import { randomUUID } from "node:crypto";
import pg from "pg";
import type { Db, PgBoss } from "pg-boss";
import type { Database } from "./database.js";

/** pg-boss's least: a job that goes this long without a heartbeat is given to another node. */
export const HEARTBEAT_SECONDS = 10;
const DAY_SECONDS = 86_400;
const DECADE_SECONDS = 3650 * DAY_SECONDS;
/** Sleeping jobs have a priority of their own, so that most fetches need not step over them. */
export const AWAKE = 0;
const ASLEEP = 1;

/** One fetch of a job. */
export interface Attempt {
  id: string;
  retryCount: number;
}

export interface JobData {
  conversation: string;
  /** How many holders in a row have failed. */
  failures?: number | undefined;
}

export interface Plan extends JobData {
  channel: string;
  /** The node that should take it, while that node is alive and has room. */
  node?: string | undefined;
  wakeAt?: number | undefined;
}

export interface Jobs {
  boss: PgBoss;
  /** pg-boss's table of jobs. */
  table: string;
  /** Creates the queue if need be, and returns its name. */
  queue(purpose: "work" | "lead", channel: string): Promise<string>;
  /** A job that has not been sent, as the `schedule` function in the database takes it. */
  plan(plan: Plan): Promise<string>;
  /** The statement that deletes a job. */
  drop(channel: string, id: string): Promise<string>;
}

function literal(value: unknown): string {
  const text = Array.isArray(value)
    ? `{${value.map((item) => JSON.stringify(String(item))).join(",")}}`
    : String(value);
  return pg.escapeLiteral(text);
}

/** The statement that a pg-boss call would run, so that it can run inside one of ours. */
async function statementOf(call: (db: Db) => Promise<unknown>): Promise<string> {
  const statements: string[] = [];
  await call({
    async executeSql(text: string, values: unknown[] = []): Promise<{ rows: unknown[] }> {
      statements.push(text.replace(/\$(\d+)/g, (_, place) => literal(values[place - 1])));
      return { rows: [{ count: "0", ids: [] }] };
    },
  });
  return statements.join(";");
}

export async function startJobs(
  db: Database,
  schema: string,
  onError: (error: unknown) => void,
): Promise<Jobs> {
  // Loaded late, since commands that only read have no use for it.
  const { PgBoss } = await import("pg-boss");
  const boss = new PgBoss({
    db: { executeSql: db.executeSql },
    schema: `${schema}_jobs`,
    // The node calls `supervise` itself, as soon as a heartbeat is overdue.
    supervise: false,
    monitorIntervalSeconds: 1,
    schedule: false,
    registerInstance: false,
    openTelemetry: { enabled: false },
  });
  boss.on("error", onError);
  try {
    // A node that loses the race to install pg-boss can fail on a duplicate, and succeeds next time.
    await db.persist(() => boss.start({ attempts: 3 }));
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  }

  const created = new Set<string>();
  async function queue(purpose: "work" | "lead", channel: string): Promise<string> {
    const escaped = channel.replace(/[^\w-]/g, (char) => `.${char.charCodeAt(0).toString(16)}.`);
    const name = `${purpose}/${escaped}`;
    if (created.has(name)) return name;
    await db.persist(() =>
      boss.createQueue(name, {
        policy: purpose === "lead" ? "exclusive" : "standard",
        heartbeatSeconds: HEARTBEAT_SECONDS,
        // Only a missed heartbeat should end an attempt, and nothing should end the job.
        expireInSeconds: 14 * DAY_SECONDS,
        retentionSeconds: DECADE_SECONDS,
        retryLimit: 1_000_000_000,
      }),
    );
    created.add(name);
    return name;
  }

  return {
    boss,
    table: `${schema}_jobs.job`,
    queue,
    async plan({ channel, node, wakeAt = 0, ...data }: Plan): Promise<string> {
      const name = await queue("work", channel);
      const id = randomUUID();
      // As a delay, so that it does not matter whether the server's clock agrees with ours.
      const seconds = Math.min(Math.ceil(wakeAt - Date.now()) / 1000, DECADE_SECONDS);
      const asleep = seconds > 0;
      const send = await statementOf((db) =>
        boss.send(name, data, {
          db,
          id,
          priority: asleep ? ASLEEP : AWAKE,
          ...(asleep ? { startAfter: seconds } : {}),
          ...(node ? { group: { id: node } } : {}),
        }),
      );
      return JSON.stringify({ id, send, asleep, node });
    },
    async drop(channel: string, id: string): Promise<string> {
      const name = await queue("work", channel);
      return statementOf((db) => boss.deleteJob(name, id, { db }));
    },
  };
}

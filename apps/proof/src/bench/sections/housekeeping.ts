import type { Hook, Store } from "@turnkeeper/core";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { findPostgres, startPostgres } from "@turnkeeper/testkit";
import { startPipeline } from "../pipeline.js";
import { rounded } from "../report.js";
import { runConcurrently, timed } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const BOT = { id: "1", handle: "bot" };
const session = { idleMinutes: 60 };
const DOWNTIME_MS = 2 * 3_600_000;

/** Leaves the store of a bot that has been down for longer than its sessions last. */
async function seed(dir: string, sessions: number): Promise<void> {
  const { now } = Date;
  Date.now = (): number => now() - DOWNTIME_MS;
  try {
    const pipeline = await startPipeline(sqlite(dir, { durable: false }), BOT, { session });
    await runConcurrently(sessions, 100, (index) =>
      pipeline.ask({ chat: "1", thread: `${index}` }),
    );
    await pipeline.close();
  } finally {
    Date.now = now;
  }
}

async function restart(
  { scope }: Bench,
  name: string,
  store: Store,
  sessions: number,
): Promise<Row> {
  let ended = 0;
  const waiters = new Map<number, () => void>();
  const untilEnded = (wanted: number): Promise<void> =>
    new Promise((resolve) => waiters.set(wanted, resolve));
  const [first, all] = [untilEnded(1), untilEnded(sessions)];
  const counter: Hook = {
    name: "count",
    sessionEnded: async () => waiters.get(++ended)?.(),
    forget: async () => {},
  };

  const pipeline = await scope.open(() => startPipeline(store, BOT, { session, hooks: [counter] }));
  await first;
  const ms = await timed(() => pipeline.ask({ chat: "2" }));
  const ahead = ended;
  await all;
  await pipeline.close();
  return {
    figure: `Housekeeping on ${name}: expiries that go before a live chat`,
    unit: "%",
    value: (100 * ahead) / sessions,
    note: `${count(sessions)} sessions expire together at a restart. A message comes as the first one ends, and is answered after ${rounded(ms)} ms, with an in-process runner and channel.`,
  };
}

export async function housekeeping(bench: Bench): Promise<Row[]> {
  const { scope, size } = bench;
  const sessions = size(2500, 300);
  const dir = await scope.folder();
  await seed(dir, sessions);
  const stores = new Map<string, Store>([["SQLite", sqlite(dir)]]);
  if (findPostgres()) {
    const server = await scope.open(startPostgres);
    const copy = await scope.open(() => postgres(server.url));
    await copy.restore(sqlite(dir).dump());
    stores.set("PostgreSQL", copy);
  }
  const rows: Row[] = [];
  for (const [name, store] of stores) rows.push(await restart(bench, name, store, sessions));
  return rows;
}

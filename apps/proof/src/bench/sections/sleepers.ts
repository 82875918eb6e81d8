import type { Release, Store } from "@turnkeeper/core";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { findPostgres, startPostgres } from "@turnkeeper/testkit";
import pg from "pg";
import { type Pipeline, startPipeline } from "../pipeline.js";
import { interleave, median, runConcurrently, timed } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const BOT = { id: "1", handle: "bot" };
const CHANNEL = "telegram:1";
const LIVE = { chat: "live" };
const YEAR_MS = 365 * 86_400_000;

type Sides<T> = Record<"full" | "empty", T>;

async function seedSqlite(dir: string, sleepers: number): Promise<void> {
  const store = sqlite(dir, { durable: false });
  const entry = { type: "said", at: Date.now(), reply: 1, text: "I will remind you." } as const;
  await runConcurrently(sleepers, 1000, (index) => store.record(`${CHANNEL}:${index}`, "1", entry));
  await store.start({ report(): void {}, async onForgotten(): Promise<void> {} });
  const stop = new AbortController();
  let held = 0;
  async function sleep(): Promise<Release> {
    if (++held === sleepers) stop.abort();
    return { wakeAt: Date.now() + YEAR_MS };
  }
  await store.work(CHANNEL, sleep, stop.signal);
  await store.close();
}

/** Seeds with SQL, because claiming each conversation through the store would take many minutes. */
async function seedPostgres(url: string, sleepers: number): Promise<void> {
  const store = postgres(url);
  await store.list({ limit: 1 }).finally(() => store.close());
  const client = new pg.Client(url);
  await client.connect();
  const sql = `
    INSERT INTO turnkeeper.conversations (name, channel)
      SELECT '${CHANNEL}:' || n, '${CHANNEL}' FROM generate_series(1, ${sleepers}) n;
    INSERT INTO turnkeeper.jobs (name, channel, due_at)
      SELECT name, channel, now() + interval '1 year' FROM turnkeeper.conversations;
    ANALYZE`;
  await client.query(sql).finally(() => client.end());
}

async function compare(
  { scope, size }: Bench,
  name: string,
  open: Sides<() => Store>,
): Promise<Row[]> {
  const start = (side: keyof typeof open): Promise<Pipeline> =>
    scope.open(() => startPipeline(open[side](), BOT));
  async function restart(side: keyof typeof open): Promise<number> {
    const begun = performance.now();
    const pipeline = await start(side);
    await pipeline.ask(LIVE);
    const took = performance.now() - begun;
    await pipeline.close();
    return took;
  }
  const starts = await interleave(
    { full: () => restart("full"), empty: () => restart("empty") },
    { warmUp: 2, rounds: size(15, 3) },
  );
  const [full, empty] = [await start("full"), await start("empty")];
  const turns = await interleave(
    { full: () => timed(() => full.ask(LIVE)), empty: () => timed(() => empty.ask(LIVE)) },
    { warmUp: 10, rounds: size(60, 10) },
  );
  await Promise.all([full.close(), empty.close()]);
  return Object.entries({ "start to the first answer": starts, "a turn": turns }).map(
    ([what, samples]) => ({
      figure: `${name}: ${what}`,
      unit: "ms",
      value: median(samples.full),
      floor: { name: "with none", value: median(samples.empty) },
    }),
  );
}

/** Conversations that wait for a distant time, as those with a schedule do. */
export async function sleepers(bench: Bench): Promise<Row[]> {
  const { scope, size } = bench;
  const total = size(100_000, 2000);
  const title = `${count(total)} sleeping conversations on`;
  const dirs = { full: await scope.folder(), empty: await scope.folder() };
  await seedSqlite(dirs.full, total);
  const rows = await compare(bench, `${title} SQLite`, {
    full: () => sqlite(dirs.full),
    empty: () => sqlite(dirs.empty),
  });
  if (!findPostgres()) return rows;
  const server = await scope.open(startPostgres);
  const urls = { full: await server.createDatabase(), empty: await server.createDatabase() };
  await seedPostgres(urls.full, total);
  const open = { full: (): Store => postgres(urls.full), empty: (): Store => postgres(urls.empty) };
  return rows.concat(await compare(bench, `${title} PostgreSQL`, open));
}

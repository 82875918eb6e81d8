import { conversationId, type Store } from "@turnkeeper/core";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { findPostgres, startPostgres } from "@turnkeeper/testkit";
import { fillJournal, type Pipeline, startPipeline } from "../pipeline.js";
import { interleave, median, runConcurrently, timed } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const BOT = { id: "7", handle: "bot" };
const PLACE = { chat: "-1" };
const CONVERSATION = conversationId({ platform: "telegram", bot: BOT.id, ...PLACE });
const ROUNDS = 15;

interface Side {
  pipeline: Pipeline;
  /** The ids of the journal's first messages, which are the furthest from its end. */
  oldest: string[];
}

async function seed(bench: Bench, store: Store, entries: number): Promise<Side> {
  const pipeline = await bench.scope.open(() => startPipeline(store, BOT));
  const oldest: string[] = [];
  for (let turn = 0; turn <= ROUNDS; turn++) oldest.push(await pipeline.ask(PLACE));
  await pipeline.sendCommand(PLACE, "/new");
  await fillJournal(store, CONVERSATION, entries, async () => {
    await runConcurrently(50, 1, () => pipeline.ask(PLACE));
    await pipeline.sendCommand(PLACE, "/new");
  });
  return { pipeline, oldest };
}

async function compare(
  bench: Bench,
  name: string,
  open: () => Promise<Store>,
  entries: number,
): Promise<Row[]> {
  const large = await seed(bench, await open(), entries);
  const small = await seed(bench, await open(), 1000);

  async function row(which: string, choose: (side: Side) => Promise<string>): Promise<Row> {
    async function sample(side: Side): Promise<number> {
      const id = await choose(side);
      // The turn afterwards would pay for a checkpoint that the deletion has cost.
      return timed(() => side.pipeline.delete(PLACE, id).then(() => side.pipeline.ask(PLACE)));
    }
    const samples = await interleave(
      { large: () => sample(large), small: () => sample(small) },
      { warmUp: 1, rounds: ROUNDS },
    );
    return {
      figure: `${name}: delete ${which} of ${count(entries)} entries, and take a turn`,
      unit: "ms",
      value: median(samples.large),
      floor: { name: "of 1,000 entries", value: median(samples.small) },
      guard: { of: "ratio", is: "≤", limit: 2 },
    };
  }
  return [
    await row("an early message", async ({ oldest }) => oldest.pop() ?? ""),
    await row("the last message", ({ pipeline }) => pipeline.ask(PLACE)),
  ];
}

export async function deletion(bench: Bench): Promise<Row[]> {
  const { scope, size } = bench;
  const openSqlite = async (): Promise<Store> => sqlite(await scope.folder(), { durable: false });
  const rows = await compare(bench, "SQLite", openSqlite, size(100_000, 10_000));
  if (!findPostgres()) return rows;
  const server = await scope.open(startPostgres);
  const openPostgres = async (): Promise<Store> => postgres(await server.createDatabase());
  return [...rows, ...(await compare(bench, "PostgreSQL", openPostgres, size(20_000, 3000)))];
}

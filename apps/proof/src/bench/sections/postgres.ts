import { setTimeout as sleep } from "node:timers/promises";
import { type ScratchPostgres, startPostgres } from "@turnkeeper/testkit";
import { createBareCli } from "../bare-cli.js";
import { startBot } from "../bot.js";
import { rounded } from "../report.js";
import { median, runConcurrently, timed, times } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";
import { ANSWER, instantModel, startTimedTelegram } from "../stand-ins.js";
import { warmTurns } from "./turns.js";

const MODEL_MS = 1000;
const CHATS_A_WORKER = 8;

async function latency(bench: Bench, server: ScratchPostgres): Promise<Row> {
  const model = await instantModel(bench);
  const bare = await createBareCli(bench, model);
  const [first, second] = [await startTimedTelegram(bench), await startTimedTelegram(bench)];
  const sessions = bench.size(2, 1);
  const sqlite = { telegram: first, places: times(sessions, first.direct) };
  const postgres = { telegram: second, places: times(sessions, second.direct) };
  const config = { database: await server.createDatabase() };
  const bots = [
    await startBot(bench, { ...sqlite, model }),
    await startBot(bench, { ...postgres, model, config }),
  ];
  const samples = await warmTurns(bare, { sqlite, postgres }, bench.size(30, 10));
  await Promise.all(bots.map((bot) => bot.end()));
  const [value, floor] = [median(samples.postgres), median(samples.sqlite)];
  return {
    figure: "PostgreSQL: update in to reply out, warm",
    unit: "ms",
    value,
    floor: { name: "on SQLite", value: floor },
    note: `It adds ${rounded(value - floor)} ms, over ${samples.postgres.length} turns each, with one worker and the server on the same machine. The bare turn took ${rounded(median(samples.bare))} ms.`,
  };
}

async function scale(bench: Bench, server: ScratchPostgres, workers: number): Promise<Row> {
  const model = await instantModel(bench);
  const telegram = await startTimedTelegram(bench);
  const places = times(workers * CHATS_A_WORKER, telegram.chat.group);
  const config = { database: await server.createDatabase() };
  const bots = await Promise.all(
    times(workers, () => startBot(bench, { telegram, model, places, config })),
  );
  const converse = (turns: number): Promise<unknown> =>
    Promise.all(places.map((place) => runConcurrently(turns, 1, () => telegram.ask(place))));
  const logged = (): number[] =>
    bots.map(({ log }) => log.filter(({ event }) => event === "turn-ended").length);

  await converse(1);
  model.script(() => sleep(MODEL_MS, ANSWER));
  await converse(1);
  const turns = bench.size(5, 2);
  const ms = await timed(() => converse(turns));
  await Promise.all(bots.map((bot) => bot.end()));
  return {
    figure: `PostgreSQL: throughput of ${workers} worker${workers === 1 ? "" : "s"}`,
    unit: "turns/s",
    value: (places.length * turns * 1000) / ms,
    floor: { name: "the model's pace, computed", value: (places.length * 1000) / MODEL_MS },
    note: `${places.length} warm conversations take ${turns} turns each against a model that needs ${count(MODEL_MS)} ms. Turns by worker, with the warm-up: ${logged().join(", ")}.`,
  };
}

export async function postgres(bench: Bench): Promise<Row[]> {
  const server = await bench.scope.open(startPostgres);
  const rows = [await latency(bench, server)];
  for (const workers of [1, 2, 4]) rows.push(await scale(bench, server, workers));
  return rows;
}

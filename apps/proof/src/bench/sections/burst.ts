import { setTimeout as sleep } from "node:timers/promises";
import { claudeCliOptionsSchema } from "@turnkeeper/claude-cli";
import { createBareCli } from "../bare-cli.js";
import { startBot } from "../bot.js";
import { type TreeMemory, treeMemory } from "../memory.js";
import { percentile, runConcurrently, timed, times } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";
import { instantModel, startTimedTelegram } from "../stand-ins.js";

const STARTING: number = claudeCliOptionsSchema.parse({}).maxStarting;

/** Memory is sampled seldom, because reading the memory of 40 processes takes CPU from the burst. */
const SAMPLE_MS = 5000;

async function watchMemory(pid: number, work: Promise<unknown>): Promise<TreeMemory[]> {
  const samples: TreeMemory[] = [];
  const done = work.then(
    () => true,
    () => true,
  );
  do samples.push(await treeMemory(pid));
  while (!(await Promise.race([done, sleep(SAMPLE_MS, false)])));
  return samples;
}

export async function burst(bench: Bench): Promise<Row[]> {
  const model = await instantModel(bench);
  const bare = await createBareCli(bench, model);
  const telegram = await startTimedTelegram(bench);
  const places = times(bench.size(200, 16), telegram.chat.group);
  const bareTurns = STARTING * bench.size(2, 1);
  const bareBurst = (): Promise<number> =>
    timed(() => runConcurrently(bareTurns, STARTING, bare.coldTurn));

  await bare.coldTurn();
  const before = await bareBurst();
  const bot = await startBot(bench, { telegram, model, places });
  const answered = Promise.all(places.map(telegram.ask));
  const memory = await watchMemory(bot.pid, answered);
  const latencies = await answered;
  await bot.end();
  const after = await bareBurst();

  const name = `${places.length} conversations at once`;
  const peak = (key: keyof TreeMemory): number =>
    Math.max(...memory.map((sample) => sample[key] ?? 0));
  const rss = `Their RSS adds up to ${count(peak("rss"))} MB, which counts shared pages once for each.`;
  return [
    ...[50, 95, 99].map(
      (percent): Row => ({
        figure: `${name}: ${percent}th percentile`,
        unit: "ms",
        value: percentile(latencies, percent),
      }),
    ),
    {
      figure: `${name}: all answered`,
      unit: "ms",
      value: Math.max(...latencies),
      floor: {
        name: `bare cold turns, ${STARTING} at a time`,
        value: ((before + after) / (2 * bareTurns)) * places.length,
      },
      note: `Every conversation is new and needs a process of its own, and ${STARTING} start at once. The floor is scaled up from ${bareTurns} bare turns before the burst and ${bareTurns} after it.`,
    },
    {
      figure: `${name}: peak memory of all processes`,
      unit: "MB",
      value: peak("pss") || peak("rss"),
      note: `The bot and its CLIs, at most ${peak("processes")} processes, sampled every ${SAMPLE_MS} ms${peak("pss") ? " as PSS" : ""}. ${rss}`,
    },
  ];
}

import { type Bot, createBot, startBot } from "../bot.js";
import { nodeMemory, nodeStart } from "../idle-node.js";
import { rssOf } from "../memory.js";
import { interleave, median, times } from "../sampling.js";
import { type Bench, count, type Row, type Target } from "../section.js";
import { createStage, instantModel, type Stage } from "../stage.js";

export const MEMORY_TARGET: Target = { of: "value", is: "≤", limit: 90 };

/** Starts the bot and stops it again. */
async function timeToPoll(bot: Bot, stage: Stage): Promise<number> {
  const polled = stage.nextPoll();
  const begun = performance.now();
  const running = await bot.spawn();
  const took = (await polled) - begun;
  await running.started();
  await running.end();
  return took;
}

export async function start(bench: Bench): Promise<Row[]> {
  const model = await instantModel(bench);
  const stage = await createStage(bench);
  const bot = await createBot(bench, { stage, model, places: [stage.chat.group()] });
  const samples = await interleave(
    { bot: () => timeToPoll(bot, stage), node: nodeStart },
    { warmUp: 1, rounds: bench.size(41, 3) },
  );
  return [
    {
      figure: "Start to first poll",
      unit: "ms",
      value: median(samples.bot),
      floor: { name: "`node -e 0`", value: median(samples.node) },
      target: { of: "ratio", is: "≤", limit: 8 },
      note: `${samples.bot.length} starts on a data folder that exists, from the spawn to \`getUpdates\` arriving.`,
    },
  ];
}

export async function memory(bench: Bench): Promise<Row[]> {
  const model = await instantModel(bench);
  const stage = await createStage(bench);
  const places = times(4, stage.chat.group);
  const rounds = bench.size(50, 5);
  const { pid } = await startBot(bench, { stage, model, places });
  const idle = await rssOf(pid);
  for (let round = 0; round < rounds; round++) await Promise.all(places.map(stage.ask));
  return [
    {
      figure: "Memory of the bot's own process, Telegram only",
      unit: "MB",
      value: await rssOf(pid),
      floor: { name: "idle Node", value: await nodeMemory(bench) },
      target: MEMORY_TARGET,
      note: `RSS right after ${rounds * places.length} turns in ${places.length} groups. It was ${count(idle)} MB before the first.`,
    },
  ];
}

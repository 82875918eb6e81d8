import { type Bot, createBot, startBot } from "../bot.js";
import { nodeMemory, nodeStart } from "../idle-node.js";
import { rssOf } from "../memory.js";
import { interleave, median, times } from "../sampling.js";
import { type Bench, count, type Guard, type Row } from "../section.js";
import { instantModel, startTimedTelegram, type TimedTelegram } from "../stand-ins.js";

export const MEMORY_GUARD: Guard = { of: "value", is: "≤", limit: 120 };

/** Starts the bot and stops it again. */
async function timeToPoll(bot: Bot, telegram: TimedTelegram): Promise<number> {
  const polled = telegram.nextPoll();
  const begun = performance.now();
  const running = await bot.spawn();
  const took = (await polled) - begun;
  await running.started();
  await running.end();
  return took;
}

export async function start(bench: Bench): Promise<Row[]> {
  const model = await instantModel(bench);
  const telegram = await startTimedTelegram(bench);
  const bot = await createBot(bench, { telegram, model, places: [telegram.chat.group()] });
  const samples = await interleave(
    { bot: () => timeToPoll(bot, telegram), node: nodeStart },
    { warmUp: 1, rounds: bench.size(41, 3) },
  );
  return [
    {
      figure: "Start to first poll",
      unit: "ms",
      value: median(samples.bot),
      floor: { name: "`node -e 0`", value: median(samples.node) },
      guard: { of: "ratio", is: "≤", limit: 12 },
      note: `${samples.bot.length} starts on a data folder that exists, from the spawn to \`getUpdates\` arriving.`,
    },
  ];
}

export async function memory(bench: Bench): Promise<Row[]> {
  const model = await instantModel(bench);
  const telegram = await startTimedTelegram(bench);
  const places = times(4, telegram.chat.group);
  const rounds = bench.size(50, 5);
  const { pid } = await startBot(bench, { telegram, model, places });
  const idle = await rssOf(pid);
  for (let round = 0; round < rounds; round++) await Promise.all(places.map(telegram.ask));
  return [
    {
      figure: "Memory of the bot's own process, Telegram only",
      unit: "MB",
      value: await rssOf(pid),
      floor: { name: "idle Node", value: await nodeMemory(bench) },
      guard: MEMORY_GUARD,
      note: `RSS right after ${rounds * places.length} turns in ${places.length} groups. It was ${count(idle)} MB before the first.`,
    },
  ];
}

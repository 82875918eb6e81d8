import { join } from "node:path";
import type { Place } from "@turnkeeper/core";
import { sqlite } from "@turnkeeper/sqlite";
import type { ModelStandIn } from "@turnkeeper/testkit";
import { seeded } from "../../random.js";
import { OLD_LINES, recordChat } from "../../recalling.js";
import { type Bot, type BotOptions, createBot } from "../bot.js";
import type { ChatLine } from "../locomo.js";
import { startPipeline } from "../pipeline.js";
import { prose } from "../prose.js";
import { rounded } from "../report.js";
import { interleave, median } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";
import { ANSWER, instantModel, startTimedTelegram, type TimedTelegram } from "../stand-ins.js";

const LINE_CHARS = 120;
const QUESTION_CHARS = 60;

interface Side {
  bot: Bot;
  telegram: TimedTelegram;
  group: Place;
}

async function createSide(
  bench: Bench,
  model: ModelStandIn,
  session: NonNullable<BotOptions["config"]>["session"],
): Promise<Side> {
  const telegram = await startTimedTelegram(bench);
  const group = telegram.chat.group();
  // A compaction between two samples would end the warm process.
  const config = { session: { ...session, contextTokens: Number.MAX_SAFE_INTEGER } };
  const bot = await createBot(bench, { telegram, model, places: [group], config });
  return { bot, telegram, group };
}

/** Every entry is a message, and `/new` puts them all outside the session. */
async function seed(bench: Bench, side: Side, lines: readonly ChatLine[]): Promise<void> {
  const { bot } = side.telegram.chat;
  const store = sqlite(join(side.bot.dir, "data"), { durable: false });
  await recordChat(store, side.group.chat, lines, `telegram:${bot.id}`);
  const pipeline = await bench.scope.open(() => startPipeline(store, bot));
  await pipeline.sendCommand(side.group, "/new");
  await pipeline.close();
}

export async function oldLines(bench: Bench): Promise<Row[]> {
  const random = seeded(1);
  const entries = bench.size(100_000, 2000);
  const at = Date.now();
  const lines = Array.from({ length: entries }, () => ({
    speaker: random.pick(["Ada", "Bob"]),
    text: prose(random, LINE_CHARS),
    at,
  }));
  let withOldLines = 0;
  const model = await instantModel(bench, ({ input }) => {
    if (OLD_LINES.test(input)) withOldLines++;
    return ANSWER;
  });
  const large = await createSide(bench, model, {});
  const unsearched = await createSide(bench, model, { recallChars: 0 });
  const empty = await createSide(bench, model, {});
  for (const side of [large, unsearched]) await seed(bench, side, lines);
  for (const { bot } of [large, unsearched, empty]) await bot.start();

  /** Each side asks the same questions, which are the beginnings of old lines. */
  function asker({ telegram, group }: Side): () => Promise<number> {
    const picks = seeded(2);
    return () => telegram.say(group, picks.pick(lines).text.slice(0, QUESTION_CHARS));
  }
  const plan = { warmUp: 15, rounds: bench.size(40, 10) };
  const samples = await interleave(
    { large: asker(large), unsearched: asker(unsearched), empty: asker(empty) },
    plan,
  );
  if (withOldLines === 0) throw new Error("No message brought old lines.");
  return [
    {
      figure: `A warm turn that searches ${count(entries)} entries for old lines`,
      unit: "ms",
      value: median(samples.large),
      floor: { name: "empty journal", value: median(samples.empty) },
      guard: { of: "ratio", is: "≤", limit: 2 },
      note: `Every entry is a message, and ${withOldLines} of ${plan.warmUp + plan.rounds} turns got old lines. With \`session.recallChars\` at 0, the same journal takes ${rounded(median(samples.unsearched))} ms.`,
    },
  ];
}

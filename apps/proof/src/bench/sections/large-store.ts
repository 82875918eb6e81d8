import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { conversationId, type Place } from "@turnkeeper/core";
import { sqlite } from "@turnkeeper/sqlite";
import type { ModelStandIn } from "@turnkeeper/testkit";
import { type Bot, createBot } from "../bot.js";
import { fillJournal, startPipeline } from "../pipeline.js";
import { interleave, median, runConcurrently, timed } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";
import { instantModel, startTimedTelegram, type TimedTelegram } from "../stand-ins.js";

interface Side {
  bot: Bot;
  telegram: TimedTelegram;
  /** The conversation that is timed, and its id. */
  group: Place;
  conversation: string;
  /** The group whose topics are the other conversations. */
  forum: Place;
}

async function createSide(bench: Bench, model: ModelStandIn): Promise<Side> {
  const telegram = await startTimedTelegram(bench);
  const [group, forum] = [telegram.chat.group(), telegram.chat.group()];
  const bot = await createBot(bench, { telegram, model, places: [group, forum] });
  const conversation = conversationId({
    platform: "telegram",
    bot: telegram.chat.bot.id,
    ...group,
  });
  return { bot, telegram, group, conversation, forum };
}

/** Fills the store through the real loop, so that the entries and checkpoints are those that a bot leaves. */
async function seed(bench: Bench, side: Side, entries: number, others: number): Promise<void> {
  const store = sqlite(join(side.bot.dir, "data"), { durable: false });
  const pipeline = await bench.scope.open(() => startPipeline(store, side.telegram.chat.bot));
  await runConcurrently(others, 100, (index) =>
    pipeline.ask({ ...side.forum, thread: `${index + 2}` }),
  );
  await fillJournal(store, side.conversation, entries, () =>
    runConcurrently(50, 1, () => pipeline.ask(side.group)),
  );
  // Without `/new` the CLI would get a recap, and the two sides' sessions would differ in length.
  await pipeline.sendCommand(side.group, "/new");
  await pipeline.close();
  // The file is flushed now, so that the bot's first fsync does not have to write the seeded data.
  appendFileSync(join(side.bot.dir, "data/turnkeeper.db"), "", { flush: true });
}

async function restart({ bot, telegram, group }: Side, toPoll: number[]): Promise<number> {
  const begun = performance.now();
  const [at, , running] = await Promise.all([
    telegram.nextPoll(),
    telegram.ask(group),
    bot.spawn(),
  ]);
  const took = performance.now() - begun;
  toPoll.push(at - begun);
  await running.end();
  return took;
}

async function status({ bot, conversation }: Side): Promise<void> {
  const { stdout } = await bot.command("status");
  if (!stdout.includes(conversation)) throw new Error("The page lacks the long conversation.");
}

export async function largeStore(bench: Bench): Promise<Row[]> {
  const [entries, conversations] = [bench.size(100_000, 2000), bench.size(10_000, 200)];
  const model = await instantModel(bench);
  const [large, empty] = [await createSide(bench, model), await createSide(bench, model)];
  await seed(bench, large, entries, conversations - 1);

  const compare = (
    sample: (side: Side) => Promise<number>,
    warmUp: number,
    rounds: number,
  ): Promise<Record<"large" | "empty", number[]>> =>
    interleave({ large: () => sample(large), empty: () => sample(empty) }, { warmUp, rounds });
  const row = (figure: string, samples: Record<"large" | "empty", number[]>): Row => ({
    figure: `Large store: ${figure}`,
    unit: "ms",
    value: median(samples.large),
    floor: { name: "empty store", value: median(samples.empty) },
  });

  const running = [await large.bot.start(), await empty.bot.start()];
  const turns = await compare(({ telegram, group }) => telegram.ask(group), 15, bench.size(40, 10));
  await Promise.all(running.map((bot) => bot.end()));
  const polls = { large: [], empty: [] };
  const rounds = bench.size(5, 2);
  const restarts = await compare(
    (side) => restart(side, side === large ? polls.large : polls.empty),
    0,
    rounds,
  );
  const pages = await compare((side) => timed(() => status(side)), 1, rounds);
  return [
    {
      ...row("a warm turn", turns),
      note: `The store has ${count(conversations)} conversations, and ${count(entries)} journal entries in this one. Its seeding ends with \`/new\`, so that the CLI's session is as long as on the empty store.`,
    },
    row("restart to first poll", polls),
    row("restart to the reply to a waiting message", restarts),
    {
      ...row("`status`", pages),
      note: "A full page that has the long conversation, against a page of one.",
    },
  ];
}

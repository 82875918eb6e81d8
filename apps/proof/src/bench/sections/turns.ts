import { setTimeout as sleep } from "node:timers/promises";
import type { Place } from "@turnkeeper/core";
import { type BareCli, createBareCli } from "../bare-cli.js";
import { startBot } from "../bot.js";
import { rounded } from "../report.js";
import { interleave, median, percentile, times } from "../sampling.js";
import type { Bench, Row } from "../section.js";
import {
  instantModel,
  type OnPlatform,
  startTimedSlack,
  startTimedTelegram,
  timedChatOf,
} from "../stand-ins.js";

/** Waits until the next spare CLI process has started, and no longer takes the CPU. */
const awaitSpare = (coldMs: number): Promise<void> => sleep(2 * coldMs);

const WARM_UP = 10;

type Contender = OnPlatform & { places: readonly Place[] };

/**
 * Times warm turns of each contender and of the bare CLI. Sessions stay short and equally long,
 * because a long one slows the CLI, and a slower floor would flatter the ratio. `sample` may time
 * a part of each turn instead of the whole.
 */
export async function warmTurns<Name extends string>(
  bare: BareCli,
  contenders: Record<Name, Contender>,
  rounds: number,
  sample: (ask: () => Promise<number>) => Promise<number> = (ask) => ask(),
): Promise<Record<Name | "bare", number[]>> {
  const entries = Object.entries<Contender>(contenders);
  const sessions = Math.min(...entries.map(([, { places }]) => places.length));
  const all: Record<string, number[]> = {};
  for (let index = 0; index < sessions; index++) {
    const session = await bare.open();
    const asks: Record<string, () => Promise<number>> = { bare: () => sample(session.ask) };
    for (const [name, contender] of entries) {
      const place = contender.places[index];
      if (place) asks[name] = () => sample(() => timedChatOf(contender).ask(place));
    }
    const firsts = [];
    for (const ask of Object.values(asks)) firsts.push(await ask());
    await awaitSpare(Math.max(...firsts));
    const samples = await interleave(asks, { warmUp: WARM_UP, rounds });
    for (const [name, taken] of Object.entries(samples)) all[name] = taken.concat(all[name] ?? []);
    await session.end();
  }
  return all as Record<Name | "bare", number[]>;
}

async function warmOn(bench: Bench, on: OnPlatform, figure: string): Promise<Row[]> {
  const model = await instantModel(bench);
  const bare = await createBareCli(bench, model);
  const { chat, direct } = timedChatOf(on);
  const places = times(bench.size(6, 1), direct);
  await startBot(bench, { ...on, model, places });
  await chat.until(chat.listening);
  const samples = await warmTurns(bare, { bot: { ...on, places } }, 30);
  const slow = (taken: number[]): string => `${rounded(percentile(taken, 95))} ms`;
  return [
    {
      figure,
      unit: "ms",
      value: median(samples.bot),
      floor: { name: "bare warm turn", value: median(samples.bare) },
      guard: { of: "ratio", is: "≤", limit: 2.5 },
      note: `${samples.bot.length} turns each, in direct chats, after ${WARM_UP} to warm each session up. The 95th percentile is ${slow(samples.bot)}, against ${slow(samples.bare)}.`,
    },
  ];
}

export const warm = async (bench: Bench): Promise<Row[]> =>
  warmOn(bench, { telegram: await startTimedTelegram(bench) }, "Update in to reply out, warm");

export const warmSlack = async (bench: Bench): Promise<Row[]> =>
  warmOn(bench, { slack: await startTimedSlack(bench) }, "Event in to reply out, warm, on Slack");

export async function firstTurn(bench: Bench): Promise<Row[]> {
  const model = await instantModel(bench);
  const bare = await createBareCli(bench, model);
  const telegram = await startTimedTelegram(bench);
  const rounds = bench.size(9, 2);
  const pairs = times(rounds + 1, () => [telegram.chat.group(), telegram.chat.group()] as const);
  await startBot(bench, { telegram, model, places: pairs.flat() });
  const samples = [];
  for (const [first, second] of pairs) {
    const cold = await bare.coldTurn();
    samples.push({ cold, spare: await telegram.ask(first), noSpare: await telegram.ask(second) });
    await awaitSpare(cold);
  }
  const kept = samples.slice(1);
  const floor = { name: "bare cold turn", value: median(kept.map(({ cold }) => cold)) };
  return [
    {
      figure: "First turn of a new conversation",
      unit: "ms",
      value: median(kept.map(({ spare }) => spare)),
      floor,
      guard: { of: "ratio", is: "≤", limit: 0.4 },
      note: `${rounds} new groups, each of which finds the spare process ready.`,
    },
    {
      figure: "First turn, when another has just taken the spare",
      unit: "ms",
      value: median(kept.map(({ noSpare }) => noSpare)),
      floor,
    },
  ];
}

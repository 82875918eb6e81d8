import { conversationId } from "@turnkeeper/core";
import type { ModelReply, ModelRequest } from "@turnkeeper/testkit";
import { z } from "zod";
import { createBareCli } from "../bare-cli.js";
import { createBot } from "../bot.js";
import { median, times } from "../sampling.js";
import type { Bench, Row } from "../section.js";
import { ANSWER, instantModel, startTimedTelegram } from "../stand-ins.js";
import { warmTurns } from "./turns.js";

const STEPS = 3;
const TOOLS = { tools: ["Bash"], allowedTools: ["Bash(touch *)"] };

const exportSchema = z.object({ items: z.array(z.object({ outcome: z.string().optional() })) });

/** A step lasts from the model's call of a quick command until the model is asked again. */
export async function toolStep(bench: Bench): Promise<Row[]> {
  let requestTimes: number[] = [];
  const results = new Set<string>();
  const model = await instantModel(bench, ({ toolResults }: ModelRequest): ModelReply => {
    const step = requestTimes.push(performance.now());
    for (const result of toolResults) results.add(result.split("\n")[0] ?? "");
    if (step > STEPS) return ANSWER;
    return [{ tool: "Bash", input: { command: `touch step-${step}` } }];
  });
  let turns = 0;
  async function timeStep(ask: () => Promise<number>): Promise<number> {
    requestTimes = [];
    await ask();
    turns += 1;
    return ((requestTimes.at(-1) ?? 0) - (requestTimes[0] ?? 0)) / STEPS;
  }

  const bare = await createBareCli(bench, model, TOOLS);
  const telegram = await startTimedTelegram(bench);
  const places = times(bench.size(4, 1), telegram.direct);
  const bot = await createBot(bench, { telegram, model, places, tools: TOOLS });
  await bot.start();
  const samples = await warmTurns(bare, { bot: { telegram, places } }, bench.size(15, 5), timeStep);

  // A step whose command was refused, or was not journalled, would be quick for the wrong reason.
  if (results.size !== 1)
    throw new Error(`The commands' results differ: ${[...results].join("; ")}`);
  let journalled = 0;
  for (const place of places) {
    const id = conversationId({ platform: "telegram", bot: telegram.chat.bot.id, ...place });
    const { items } = exportSchema.parse(
      JSON.parse((await bot.command("export", id, "--json")).stdout),
    );
    journalled += items.filter(({ outcome }) => outcome === "done").length;
  }
  const made = (turns / 2) * STEPS;
  if (journalled !== made)
    throw new Error(`The journal has ${journalled} of ${made} calls as done.`);

  return [
    {
      figure: "A step with a tool call",
      unit: "ms",
      value: median(samples.bot),
      floor: { name: "bare step", value: median(samples.bare) },
      guard: { of: "ratio", is: "≤", limit: 1.5 },
      note: `From one model request to the next, around a \`touch\`, in ${samples.bot.length} turns of ${STEPS} steps each. The bot journals the call's start and its end on SQLite, each durably. The bare CLI has no hooks.`,
    },
  ];
}

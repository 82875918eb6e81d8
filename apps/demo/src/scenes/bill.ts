// A short stretch of a chat, played by two more bots: one compacts its session, and one does not.
// The model's stand-in meters the tokens and plays the prompt cache, and the CLI prices them.

import { readFileSync } from "node:fs";
import type { Script } from "@turnkeeper/testkit";
import { reply } from "../script/script.js";
import { ofType } from "../stack/journal.js";
import type { Stack } from "../stack/stack.js";

const TURNS = 12;
const HOURS_APART = 2;
const ANSWER_TOKENS = 2500;
const CONTEXT_TOKENS = 12_000;
const BARS = "▁▂▃▄▅▆▇█";
/** The path is from the bundle in `dist`. */
const FIGURES = new URL("../../../docs/performance.md", import.meta.url);

export interface Bill {
  /** Compaction made the stretch cheaper, and its last turns too. */
  isLower: boolean;
  stretch: string;
  /** For each bot, a bar for the cost of each turn, and the total. */
  chart: string[];
  month: string;
}

const sum = (costs: readonly number[]): number => costs.reduce((a, b) => a + b, 0);

/** The bulk is private text, so that the session grows without a long post to deliver. */
const longAnswer: Script = (request) =>
  request.compacting
    ? reply(request)
    : [{ text: "abc ".repeat(ANSWER_TOKENS) }, { send: "Done.", final: true }];

/** The cost of each turn in dollars, with any compaction that followed it. */
async function play(parent: Stack, contextTokens: number): Promise<number[]> {
  let now = 0;
  const stack = await parent.another({
    settings: { session: { contextTokens } },
    platforms: ["telegram"],
    scripted: { script: longAnswer, now: () => now },
  });
  const costs: number[] = [];
  try {
    await stack.bot.start();
    for (const room of stack.rooms) {
      for (let turn = 1; turn <= TURNS; turn++) {
        now += HOURS_APART * 3_600_000;
        const [run] = ofType((await room.ask(`Go on with part ${turn}.`)).entries, "run-ended");
        if (!run?.usage?.costUsd) throw new Error("The CLI reported no cost for a turn.");
        const compaction =
          (run.usage.contextTokens ?? 0) > contextTokens
            ? await stack.changes.until("a compaction", async () =>
                ofType(await room.journal(), "compaction-ended").find(({ seq }) => seq > run.seq),
              )
            : undefined;
        costs.push(run.usage.costUsd + (compaction?.usage?.costUsd ?? 0));
      }
    }
    return costs;
  } finally {
    await stack.close();
  }
}

/** A month takes minutes to play, so its figures come from the page that records the benchmark's. */
function month(): string {
  const [, flat, growing] =
    /month[^$]{0,120}(\$\d+\.\d\d)[^$]{0,120}(\$\d+\.\d\d)/i.exec(readFileSync(FIGURES, "utf8")) ??
    [];
  return flat
    ? `A simulated month costs ${flat}, against ${growing} (from docs/performance.md).`
    : "For a whole month, run pnpm bench month.";
}

export async function playBill(stack: Stack): Promise<Bill> {
  const [flat, growing] = await Promise.all([
    play(stack, CONTEXT_TOKENS),
    play(stack, Number.MAX_SAFE_INTEGER),
  ]);
  const most = Math.max(...flat, ...growing);
  const bar = (cost: number): string => BARS.charAt(Math.round((cost / most) * (BARS.length - 1)));
  const row = (costs: readonly number[], name: string): string =>
    `${costs.map(bar).join("")} $${sum(costs).toFixed(2)} ${name}`;
  return {
    isLower: sum(flat) < sum(growing) && sum(flat.slice(-3)) < sum(growing.slice(-3)),
    stretch: `Simulated just now: ${TURNS} long answers, ${HOURS_APART} hours apart, at list prices.`,
    chart: [row(flat, "compacted"), row(growing, "left to grow")],
    month: month(),
  };
}

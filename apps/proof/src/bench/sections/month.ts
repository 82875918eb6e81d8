// A month of an ordinary direct chat, through the real CLI. The model's stand-in plays the prompt
// cache on a clock of the scenario's own, and the bill is its tokens at list prices.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type AutoReplyOptions, createAutoReply } from "@turnkeeper/auto-reply";
import { claudeCli } from "@turnkeeper/claude-cli";
import type { Report } from "@turnkeeper/core";
import { sqlite } from "@turnkeeper/sqlite";
import { type ModelUsage, memoryChannel, pinnedClaude, startModel } from "@turnkeeper/testkit";
import { seeded } from "../../random.js";
import { OLD_LINES } from "../../recalling.js";
import { LIMITS } from "../bot.js";
import { prose } from "../prose.js";
import { type Bench, count, type Row } from "../section.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const [SITTINGS, MESSAGES] = [6, 3];
/** At four characters a token: a short message, an answer of 250 tokens, a summary of 1,200. */
const CHARS = { message: 60, answer: 1000, summary: 4800 };
/** No compaction begins below this size, and above it one begins within `BEGINS_WITHIN_MS`. */
const MAY_COMPACT_TOKENS = 11_000;
const BEGINS_WITHIN_MS = 700;

/** Sonnet's list prices, in dollars for a million tokens. */
const dollars = ({ cache_creation: written, ...usage }: ModelUsage): number =>
  (3 * usage.input_tokens +
    15 * usage.output_tokens +
    0.3 * usage.cache_read_input_tokens +
    3.75 * written.ephemeral_5m_input_tokens +
    6 * written.ephemeral_1h_input_tokens) /
  1e6;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

interface Month {
  days: number[];
  compactions: number;
  withOldLines: number;
  mostTokens: number;
}

async function play(
  { scope }: Bench,
  length: number,
  session: AutoReplyOptions["session"],
): Promise<Month> {
  const month: Month = { days: [], compactions: 0, withOldLines: 0, mostTokens: 0 };
  const [talk, summaries] = [seeded(1), seeded(2)];
  let now = 0;
  let tokens = 0;
  function onUsage(usage: ModelUsage): void {
    const day = Math.floor(now / DAY);
    month.days[day] = (month.days[day] ?? 0) + dollars(usage);
    tokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
    month.mostTokens = Math.max(month.mostTokens, tokens);
  }
  const model = await scope.open(() =>
    startModel(
      ({ compacting, input }) => {
        if (compacting) return `<summary>${prose(summaries, CHARS.summary)}</summary>`;
        if (OLD_LINES.test(input)) month.withOldLines++;
        return prose(talk, CHARS.answer);
      },
      { keepRequests: false, promptCache: { now: () => now, onUsage } },
    ),
  );

  const dir = await scope.folder();
  const store = sqlite(join(dir, "data"), { durable: false });
  const runner = claudeCli({ ...pinnedClaude(model, dir), dir: join(dir, "cli"), model: "sonnet" });
  let isCompacting = false;
  let fault: string | undefined;
  function onEvent({ event, level, message }: Report): void {
    if (level === "error" || message.startsWith("compaction failed")) fault = message;
    if (event === "compaction-started") month.compactions++;
    if (event.startsWith("compaction-")) isCompacting = event === "compaction-started";
  }
  const replies = await scope.open(() =>
    createAutoReply({ runner, store, session, limits: LIMITS, onEvent }),
  );
  const chat = memoryChannel();
  await replies.attach(chat);

  let asked = 0;
  const answers = (): number =>
    chat.posts().filter(({ text }) => text.length >= CHARS.answer / 2).length;
  async function ask(): Promise<void> {
    await chat.say(prose(talk, CHARS.message));
    asked++;
    await chat.until(() => answers() === asked || fault);
    // The scenario's minute between two messages is cut short once the bot has nothing more to do.
    if (!session && tokens > MAY_COMPACT_TOKENS) await sleep(BEGINS_WITHIN_MS);
    while (isCompacting) await sleep(20);
    if (fault) throw new Error(fault);
  }
  for (let day = 0; day < length; day++)
    for (let sitting = 0; sitting < SITTINGS; sitting++)
      for (let message = 0; message < MESSAGES; message++) {
        now = day * DAY + (8 + 2 * sitting) * HOUR + message * MINUTE;
        await ask();
      }
  return month;
}

export async function month(bench: Bench): Promise<Row[]> {
  const [length, week] = [bench.size(30, 3), bench.size(7, 1)];
  const [flat, growing] = await Promise.all([
    play(bench, length, undefined),
    play(bench, length, { contextTokens: Number.MAX_SAFE_INTEGER, recallChars: 0 }),
  ]);
  const name = "no compaction and no old lines";
  const rise = ({ days }: Month): number =>
    sum(days.slice(-week)) / sum(days.slice(week, 2 * week));
  return [
    {
      figure: "A month's bill, simulated",
      unit: "USD",
      value: sum(flat.days),
      floor: { name, value: sum(growing.days) },
      guard: { of: "value", is: "≤", limit: 14 },
      note: `${length} days of ${SITTINGS} sittings of ${MESSAGES} messages, at Sonnet's list prices. There were ${flat.compactions} compactions, ${flat.withOldLines} messages brought old lines, and the largest request had ${count(flat.mostTokens)} tokens against ${count(growing.mostTokens)}.`,
    },
    {
      figure: "The month's last week ÷ its second",
      unit: "×",
      value: rise(flat),
      floor: { name, value: rise(growing) },
      guard: { of: "value", is: "≤", limit: 1.25 },
    },
  ];
}

import type { ModelRequest } from "@turnkeeper/testkit";
import { createBareCli } from "../bare-cli.js";
import { startBot } from "../bot.js";
import { rssOf } from "../memory.js";
import { type Bench, count, KB, type Row } from "../section.js";
import { ANSWER, instantModel, startTimedTelegram } from "../stand-ins.js";
import { MEMORY_GUARD } from "./process.js";

export const bodyKb = ({ body }: ModelRequest): number => Buffer.byteLength(body) / KB;

/** The size of the system prompt and this turn's input, without the history. */
export const contextBytes = ({ system, input }: ModelRequest): number =>
  Buffer.byteLength(system + input);

/** A script that answers at once, and a way to see the first request that a turn makes. */
export function requestSpy(): {
  script(request: ModelRequest): string;
  during(turn: () => Promise<unknown>): Promise<{ request: ModelRequest; afterMs: number }>;
} {
  let seen: { request: ModelRequest; at: number }[] = [];
  return {
    script(request: ModelRequest): string {
      if (seen.length === 0) seen.push({ request, at: performance.now() });
      return ANSWER;
    },
    async during(turn) {
      seen = [];
      const begun = performance.now();
      await turn();
      const [first] = seen;
      if (!first) throw new Error("The turn ended without a request to the model.");
      return { request: first.request, afterMs: first.at - begun };
    },
  };
}

export async function firstRequest(bench: Bench): Promise<Row[]> {
  const spy = requestSpy();
  const model = await instantModel(bench, spy.script);
  const bare = await createBareCli(bench, model);
  const telegram = await startTimedTelegram(bench);
  const group = telegram.chat.group();
  await startBot(bench, { telegram, model, places: [group] });
  const ours = await spy.during(() => telegram.ask(group));
  const floor = await spy.during(bare.coldTurn);
  return [
    {
      figure: "First request to the model",
      unit: "KB",
      value: bodyKb(ours.request),
      floor: { name: "bare, same prompt and tools", value: bodyKb(floor.request) },
      guard: { of: "value", is: "≤", limit: 6 },
    },
  ];
}

export async function context(bench: Bench): Promise<Row[]> {
  const spy = requestSpy();
  const model = await instantModel(bench, spy.script);
  const telegram = await startTimedTelegram(bench);
  const group = telegram.chat.group();
  const turns = bench.size(1000, 30);
  const { pid } = await startBot(bench, { telegram, model, places: [group] });
  const ask = (): Promise<number> => telegram.ask(group);
  await ask();
  const second = await spy.during(ask);
  for (let turn = 3; turn < turns; turn++) await ask();
  const last = await spy.during(ask);
  if (last.request.sessionId !== second.request.sessionId)
    throw new Error("The conversation changed its session on the way.");
  return [
    {
      figure: `Turn context at turn ${count(turns)}`,
      unit: "bytes",
      value: contextBytes(last.request),
      floor: { name: "turn 2", value: contextBytes(second.request) },
      note: "The system prompt and all user text since the last answer, as the model gets them, in one session.",
    },
    {
      figure: `Memory of the bot's own process after those ${count(turns)} turns`,
      unit: "MB",
      value: await rssOf(pid),
      guard: MEMORY_GUARD,
    },
  ];
}

export async function toolOnly(bench: Bench): Promise<Row[]> {
  const turns = 5;
  let calls = 0;
  const model = await instantModel(bench, () => {
    calls += 1;
    return [{ send: ANSWER, final: true }];
  });
  const session = await (await createBareCli(bench, model)).open();
  for (let turn = 0; turn < turns; turn++) await session.ask();
  const bareCalls = calls;

  const telegram = await startTimedTelegram(bench);
  const group = telegram.chat.group();
  const config = { delivery: "message_tool_only" };
  const bot = await startBot(bench, { telegram, model, places: [group], config });
  for (let turn = 1; turn <= turns; turn++) {
    await telegram.ask(group);
    await bot.until(() => bot.log.filter(({ event }) => event === "turn-ended").length >= turn);
  }
  await bot.end();
  return [
    {
      figure: "Model calls for a tool-only answer",
      unit: "calls",
      value: (calls - bareCalls) / turns,
      floor: { name: "bare", value: bareCalls / turns },
    },
  ];
}

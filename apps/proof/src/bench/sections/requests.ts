import type { ModelRequest } from "@turnkeeper/testkit";
import { createBare } from "../bare.js";
import { startBot } from "../bot.js";
import { rssOf } from "../memory.js";
import { type Bench, count, KB, type Row } from "../section.js";
import { ANSWER, createStage, instantModel } from "../stage.js";
import { MEMORY_TARGET } from "./process.js";

export const bodyKb = ({ body }: ModelRequest): number => Buffer.byteLength(body) / KB;

/** All that a request has for this turn, beside the history. */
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
  const bare = await createBare(bench, model);
  const stage = await createStage(bench);
  const group = stage.chat.group();
  await startBot(bench, { stage, model, places: [group] });
  const ours = await spy.during(() => stage.ask(group));
  const floor = await spy.during(bare.coldTurn);
  return [
    {
      figure: "First request to the model",
      unit: "KB",
      value: bodyKb(ours.request),
      floor: { name: "bare, same prompt and tools", value: bodyKb(floor.request) },
      target: { of: "value", is: "≤", limit: 6 },
    },
  ];
}

export async function context(bench: Bench): Promise<Row[]> {
  const spy = requestSpy();
  const model = await instantModel(bench, spy.script);
  const stage = await createStage(bench);
  const group = stage.chat.group();
  const turns = bench.size(1000, 30);
  const { pid } = await startBot(bench, { stage, model, places: [group] });
  const ask = (): Promise<number> => stage.ask(group);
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
      target: { of: "ratio", is: "≤", limit: 1 },
      note: "The system prompt and all user text since the last answer, as the model gets them, in one session.",
    },
    {
      figure: `Memory of the bot's own process after those ${count(turns)} turns`,
      unit: "MB",
      value: await rssOf(pid),
      target: MEMORY_TARGET,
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
  const session = await (await createBare(bench, model)).open();
  for (let turn = 0; turn < turns; turn++) await session.ask();
  const bareCalls = calls;

  const stage = await createStage(bench);
  const group = stage.chat.group();
  const config = { delivery: "message_tool_only" };
  const bot = await startBot(bench, { stage, model, places: [group], config });
  for (let turn = 1; turn <= turns; turn++) {
    await stage.ask(group);
    await bot.until(() => bot.log.filter(({ event }) => event === "turn-ended").length >= turn);
  }
  await bot.end();
  return [
    {
      figure: "Model calls for a tool-only answer",
      unit: "calls",
      value: (calls - bareCalls) / turns,
      floor: { name: "bare", value: bareCalls / turns },
      target: { of: "value", is: "=", limit: 1 },
    },
  ];
}

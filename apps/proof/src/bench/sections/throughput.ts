import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { sqlite } from "@turnkeeper/sqlite";
import { z } from "zod";
import { BARE_ENV } from "../idle-node.js";
import { startPipeline } from "../pipeline.js";
import { runConcurrently, timed } from "../sampling.js";
import { type Bench, count, MB, type Row } from "../section.js";

/** The pipeline runs in a child process, so that only its memory is measured. This flag selects that mode. */
export const THROUGHPUT_CHILD = "--throughput-child";

const CONVERSATIONS = 1000;
/** This is below CONVERSATIONS, so that each conversation is released and reloaded between its turns. */
const IN_FLIGHT = 100;
const STRETCHES = 5;
/** The most that memory may grow from the first fifth of the run to the last. */
const MAX_GROWTH = 1.1;

const stretchesSchema = z.array(z.object({ ms: z.number(), heap: z.number(), rss: z.number() }));

export async function throughputChild(dir: string, turns: number): Promise<void> {
  const pipeline = await startPipeline(sqlite(dir), { id: "1", handle: "bot" });
  const ask = (index: number): Promise<string> =>
    pipeline.ask({ chat: "1", thread: `${index % CONVERSATIONS}` });
  const stretches: z.infer<typeof stretchesSchema> = [];
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const ms = await timed(() => runConcurrently(turns / STRETCHES, IN_FLIGHT, ask));
    const rss = process.memoryUsage.rss() / MB;
    globalThis.gc?.();
    stretches.push({ ms, rss, heap: process.memoryUsage().heapUsed / MB });
  }
  await pipeline.close();
  console.log(JSON.stringify(stretches));
}

export async function throughput({ scope, size }: Bench): Promise<Row[]> {
  const turns = size(100_000, 5000);
  const dir = await scope.folder();
  const args = ["--expose-gc", process.argv[1] ?? "", THROUGHPUT_CHILD, dir, `${turns}`];
  const { running } = await scope.own(
    () => ({ running: promisify(execFile)(process.execPath, args, { env: BARE_ENV }) }),
    ({ running }) => running.child.kill("SIGKILL") && running.catch(() => {}),
  );
  const stretches = stretchesSchema.parse(JSON.parse((await running).stdout));
  const [first, last] = [stretches[0], stretches.at(-1)];
  if (!first || !last) throw new Error("The pipeline reported nothing.");
  const seconds = stretches.reduce((sum, { ms }) => sum + ms, 0) / 1000;
  const rate = ({ ms }: { ms: number }): number => (turns / STRETCHES / ms) * 1000;
  const rates = stretches.map(rate).map(count);
  const growth = (name: string, key: "heap" | "rss"): Row => ({
    figure: `Pipeline: ${name} after ${count(turns)} turns`,
    unit: "MB",
    value: last[key],
    floor: { name: `after ${count(turns / STRETCHES)}`, value: first[key] },
    guard: { of: "ratio", is: "≤", limit: MAX_GROWTH },
  });
  return [
    {
      figure: "Pipeline throughput",
      unit: "turns/s",
      value: turns / seconds,
      note: `The library on durable SQLite, with an in-process runner and channel. ${count(turns)} turns go round ${count(CONVERSATIONS)} conversations, ${IN_FLIGHT} at a time. By fifths: ${rates.join("; ")} turns/s.`,
    },
    {
      figure: "Pipeline: throughput in the last fifth",
      unit: "turns/s",
      value: rate(last),
      floor: { name: "in the first", value: rate(first) },
      guard: { of: "ratio", is: "≥", limit: 0.9 },
    },
    growth("live heap", "heap"),
    growth("RSS", "rss"),
  ];
}

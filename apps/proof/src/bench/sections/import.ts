import { execFile } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as z from "zod";
import { times } from "../sampling.js";
import { type Bench, count, MB, type Row } from "../section.js";

const WORDS_A_MESSAGE = 30;
const VOCABULARY = 30_000;
const GOLDEN_RATIO = 0.618034;

/** Loaded into the command, this reports the process's own peak memory and processor time. */
const REPORTER = `process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));`;
const usageSchema = z.object({
  maxRSS: z.number(),
  userCPUTime: z.number(),
  systemCPUTime: z.number(),
});

/** A Telegram export in which few words are common and many are rare, as in real talk. */
function writeExport(file: string, bytes: number): { messages: number } {
  let [messages, words] = [0, 0];
  const word = (): string =>
    `w${Math.floor(VOCABULARY ** ((++words * GOLDEN_RATIO) % 1)).toString(36)}`;
  function message(): string {
    const text = times(WORDS_A_MESSAGE, word).join(" ");
    const author = { from: "Ada", from_id: "user42" };
    const date = { date_unixtime: `${1.6e9 + ++messages}` };
    const entities = { text_entities: [{ type: "plain", text }] };
    return JSON.stringify(
      { id: messages, type: "message", ...date, ...author, text, ...entities },
      null,
      1,
    );
  }
  writeFileSync(file, `{ "name": "Chat", "id": 5, "messages": [${message()}`);
  for (let written = 0; written < bytes; ) {
    const text = `,${times(500, message).join(",")}`;
    appendFileSync(file, text);
    written += text.length;
  }
  appendFileSync(file, "]}");
  return { messages };
}

async function measure(
  { scope, main }: Bench,
  megabytes: number,
): Promise<{ peak: number; rate: number }> {
  const cwd = await scope.folder();
  const { messages } = writeExport(join(cwd, "result.json"), megabytes * MB);
  writeFileSync(join(cwd, "turnkeeper.json"), "{}");
  writeFileSync(join(cwd, "reporter.cjs"), REPORTER);
  const args = ["-r", "./reporter.cjs", main, "import", "terminal:local:you", "result.json"];
  const run = await scope.own(
    () => ({ done: promisify(execFile)(process.execPath, args, { cwd, env: {} }) }),
    ({ done }) => done.child.kill(),
  );
  const [result, report = ""] = (await run.done).stdout.split("\n");
  if (!result?.startsWith(`Added ${messages} `)) throw new Error(`The import said: ${result}`);
  const usage = usageSchema.parse(JSON.parse(report));
  const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { peak: (usage.maxRSS * 1024) / MB, rate: messages / seconds };
}

export async function importing(bench: Bench): Promise<Row[]> {
  const megabytes = bench.size(500, 20);
  const [small, large] = [await measure(bench, megabytes / 10), await measure(bench, megabytes)];
  const name = `of ${count(megabytes / 10)} MB`;
  return [
    {
      figure: `Import of ${count(megabytes)} MB: peak memory`,
      unit: "MB",
      value: large.peak,
      floor: { name, value: small.peak },
      guard: { of: "value", is: "≤", limit: 200 },
    },
    {
      figure: `Import of ${count(megabytes)} MB: rate`,
      unit: "rows/s",
      value: large.rate,
      floor: { name, value: small.rate },
      guard: { of: "value", is: "≥", limit: 5000 },
      note: `A Telegram export with ${WORDS_A_MESSAGE} words a message, into SQLite, by processor time.`,
    },
  ];
}

import { appendFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { getRecentSessionContent } from "@turnkeeper/session-memory";
import { interleave, median, timed, times } from "../sampling.js";
import { type Bench, count, MB, type Row } from "../section.js";
import { ANSWER, QUESTION } from "../stand-ins.js";

const LAST = 15;

/** An OpenClaw transcript: each turn has a question, an answer with thinking, and its mirror. */
function writeTranscript(file: string, bytes: number): { turns: number } {
  let [rows, turns] = [0, 0];
  const row = (message: object): string => {
    rows += 1;
    const link = { id: `row${rows}`, parentId: rows === 1 ? null : `row${rows - 1}` };
    const timestamp = new Date(rows * 1000).toISOString();
    return `${JSON.stringify({ type: "message", ...link, timestamp, message })}\n`;
  };
  const turn = (): string => {
    turns += 1;
    const thinking = { type: "thinking", thinking: `${QUESTION} `.repeat(20) };
    const answer = { type: "text", text: `${`${ANSWER}. `.repeat(5)}${turns}` };
    return [
      row({ role: "user", content: [{ type: "text", text: `${QUESTION} ${turns}` }] }),
      row({ role: "assistant", content: [thinking, answer] }),
      row({ role: "assistant", provider: "openclaw", model: "delivery-mirror", content: [answer] }),
    ].join("");
  };
  for (let written = 0; written < bytes; ) {
    const text = times(100, turn).join("");
    appendFileSync(file, text);
    written += text.length;
  }
  return { turns };
}

export async function transcript({ scope, size }: Bench): Promise<Row[]> {
  const megabytes = size(100, 10);
  const file = join(await scope.folder(), "session.jsonl");
  const { turns } = writeTranscript(file, megabytes * MB);
  const lines = (await getRecentSessionContent(file, LAST))?.split("\n") ?? [];
  if (lines.length !== LAST || !lines.at(-1)?.endsWith(` ${turns}`))
    throw new Error(`The reader did not give the last ${LAST} messages.`);

  async function parseWhole(): Promise<void> {
    for (const line of (await readFile(file, "utf8")).split("\n")) if (line) JSON.parse(line);
  }
  const samples = await interleave(
    {
      tail: () => timed(() => getRecentSessionContent(file, LAST)),
      whole: () => timed(parseWhole),
    },
    { warmUp: 1, rounds: 7 },
  );
  return [
    {
      figure: `Last ${LAST} messages of a ${megabytes} MB transcript`,
      unit: "ms",
      value: median(samples.tail),
      floor: { name: "read and parse it all", value: median(samples.whole) },
      note: `\`getRecentSessionContent\` on ${count(turns)} turns in OpenClaw's JSONL, in one process, with the file in the page cache.`,
    },
  ];
}

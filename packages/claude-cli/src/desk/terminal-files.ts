// Reads the session files that the interactive CLI writes.

import { statSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { dedupeTranscript, type SpokenLine, type TerminalSession } from "@turnkeeper/core/adapter";
import { decodeText } from "@turnkeeper/decoding";
import { namesIn } from "@turnkeeper/runner-kit";
import * as z from "zod";
import { readLines } from "../session/transcript.js";

const rowSchema = z.looseObject({ type: z.string() });
type Row = z.infer<typeof rowSchema>;

const MOST_BYTES = 256 * 1024 * 1024;
const MOST_RECENT = 10;

function parseRows(lines: readonly string[]): Row[] {
  return lines.flatMap((line) => {
    try {
      return [rowSchema.parse(JSON.parse(line))];
    } catch {
      // The CLI skips a torn row too.
      return [];
    }
  });
}

/** The rows of the talk name their parent. The rest is bookkeeping, which is not worth parsing. */
const talkIn = (lines: readonly string[]): Row[] =>
  parseRows(lines.filter((line) => line.includes('"parentUuid"')));

/** A line with no time of its own is dated just after the line before it, so each reading agrees. */
function linesOf(rows: readonly Row[]): SpokenLine[] {
  let last = 0;
  return dedupeTranscript(rows).map(({ role, text, at }) => {
    last = at ?? last + 1;
    return { role, text, at: last };
  });
}

export async function readTalk(path: string, start: number): Promise<SpokenLine[]> {
  const rows: Row[] = [];
  for await (const lines of readLines(path, start)) rows.push(...talkIn(lines));
  return linesOf(rows);
}

/** A session's file as plain UTF-8 rows under another id. Throws, with the remedy, if it is none. */
export async function copyOf(file: string, sessionId: string): Promise<string> {
  const stats = await stat(file).catch(() => undefined);
  const remedy = "Without a file, `turnkeeper adopt` lists the project's sessions.";
  if (!stats?.isFile()) throw new Error(`There is no file ${file}. ${remedy}`);
  if (stats.size > MOST_BYTES)
    throw new Error(`${file} is over ${MOST_BYTES / 2 ** 20} MB. Begin a new session instead.`);
  const rows = parseRows(decodeText(await readFile(file))?.split(/\r\n?|\n/) ?? []);
  if (linesOf(rows.filter((row) => "parentUuid" in row)).length === 0)
    throw new Error(
      `${file} has no talk of a claude session, which is a .jsonl file with one JSON row on each line. ${remedy}`,
    );
  const renamed = (row: Row): Row => ("sessionId" in row ? { ...row, sessionId } : row);
  return rows.map((row) => `${JSON.stringify(renamed(row))}\n`).join("");
}

async function firstWordsOf(file: string): Promise<string | undefined> {
  for await (const lines of readLines(file, 0))
    for (const row of talkIn(lines)) {
      const [line] = linesOf([row]);
      if (line?.role === "user") return line.text;
    }
  return undefined;
}

/** The CLI names a project's folder after the project's path. */
export async function recentSessions(
  configDir: string,
  workspaces: readonly string[],
): Promise<TerminalSession[]> {
  const files = [...new Set(workspaces)]
    .map((workspace) => join(configDir, "projects", workspace.replace(/[^a-z0-9]/gi, "-")))
    .flatMap((dir) => namesIn(dir).map((name) => join(dir, name)))
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => ({ file, at: statSync(file).mtimeMs }))
    .sort((a, b) => b.at - a.at);
  const sessions: TerminalSession[] = [];
  for (const { file, at } of files) {
    const firstWords = await firstWordsOf(file);
    if (firstWords !== undefined && sessions.push({ file, at, firstWords }) === MOST_RECENT) break;
  }
  return sessions;
}

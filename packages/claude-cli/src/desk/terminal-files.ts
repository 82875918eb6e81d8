// Reads the session files that the interactive CLI writes.

import { existsSync, statSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import {
  type Desk,
  dedupeTranscript,
  type SpokenLine,
  type TerminalSession,
} from "@turnkeeper/core/adapter";
import { decodeText } from "@turnkeeper/decoding";
import { namesIn, parseJson } from "@turnkeeper/runner-kit";
import * as z from "zod";
import { readLines } from "../session/transcript.js";

const rowSchema = z.looseObject({});
type Row = z.infer<typeof rowSchema>;

const MOST_BYTES = 256 * 1024 * 1024;
const MOST_RECENT = 10;

const parseRow = (line: string): Row | undefined => parseJson(rowSchema, line);

/**
 * The rows of the talk name their parent. The rest is bookkeeping, which is not worth parsing. A
 * killed terminal can leave a torn row, which the CLI skips too.
 */
const talkIn = (lines: readonly string[]): Row[] =>
  lines
    .filter((line) => line.includes('"parentUuid"'))
    .map(parseRow)
    .filter((row) => row !== undefined);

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

const startSchema = z.object({ session_id: z.string(), transcript_path: z.string() });

/** The talk of the sessions in `list`, where each row is what the CLI gave a `SessionStart` hook. */
export async function readListed(list: string): ReturnType<Desk["read"]> {
  if (!existsSync(list)) return [];
  const starts = (await readFile(list, "utf8"))
    .split("\n")
    .flatMap((line) => parseJson(startSchema, line) ?? []);
  const sessions = starts
    // A session in which nothing was said may have no file.
    .filter(({ transcript_path: path }) => existsSync(path))
    .map(async ({ session_id: sessionId, transcript_path: path }) =>
      (await readTalk(path, 0)).map((line) => ({ ...line, sessionId })),
    );
  return (await Promise.all(sessions)).flat();
}

/** A session's file as plain UTF-8 rows under another id. Throws, with the remedy, if it is none. */
export async function copyOf(file: string, sessionId: string): Promise<string> {
  const stats = await stat(file).catch(() => undefined);
  const remedy = "Without a file, `turnkeeper adopt` lists the project's sessions.";
  if (!stats?.isFile()) throw new Error(`There is no file ${file}. ${remedy}`);
  if (stats.size > MOST_BYTES)
    throw new Error(`${file} is over ${MOST_BYTES / 2 ** 20} MB. Begin a new session instead.`);
  const lines = (decodeText(await readFile(file)) ?? "").split(/\r\n?|\n/).map((it) => it.trim());
  const parsed = lines.map((line) => (line === "" ? undefined : parseRow(line)));
  const rows = parsed.filter((row) => row !== undefined);
  if (linesOf(rows.filter((row) => "parentUuid" in row)).length === 0)
    throw new Error(
      `${file} has no talk of a claude session, which is a .jsonl file with one JSON row on each line. ${remedy}`,
    );
  const damaged = lines.findIndex((line, index) => line !== "" && !parsed[index]);
  if (damaged >= 0)
    throw new Error(
      `Line ${damaged + 1} of ${file} is not a whole JSON row, so a part of the session would be lost. Repair or delete that line in a copy of the file, and adopt the copy.`,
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

import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { SpokenLine, TranscriptMessage } from "@turnkeeper/core";
import { describeError, turnsOf } from "@turnkeeper/core/internal";
import { parseMemoryFile, readFileTurns } from "@turnkeeper/session-memory";
import { type AgentDatabase, withDatabase } from "../audit/database.js";
import { kindByContent, kindByName } from "../audit/sources.js";
import { NEEDS_ZSTD, withUnpacked } from "../audit/zstd.js";
import { readText } from "../text-file.js";

export interface ImportOptions {
  timeZone: string;
  sentOnly?: boolean | undefined;
  /** Which chat of an OpenClaw database. */
  session?: string | undefined;
}

export interface PastFile {
  path: string;
  isMemory: boolean;
  lines: SpokenLine[];
  /** Rows of a transcript that could not be read, or only in part. */
  faults: number;
}

const MARKDOWN = /\.(md|markdown|txt)$/i;
/** A workspace has other Markdown too, such as the persona. */
const MEMORY_NAME = /^(memory|\d{4}-\d\d-\d\d.*)\.md$/i;

/** A folder stands for the files directly in it: its subfolders may be other people's chats. */
async function filesAt(path: string): Promise<string[]> {
  const info = await stat(path).catch(() => undefined);
  if (!info) throw new Error(`${path} does not exist. Check the path.`);
  if (!info.isDirectory()) return [path];
  const names = (await readdir(path)).filter(
    (name) => MEMORY_NAME.test(name) || (kindByName(name) ?? "sessions") !== "sessions",
  );
  if (names.length > 0) return names.sort().map((name) => join(path, name));
  throw new Error(
    `${path} has no transcript or memory file directly in it. Name the files, or the folder that has them.`,
  );
}

/** A message with no time of its own takes that of the one before it. */
function dated(messages: readonly TranscriptMessage[], otherwise: number): SpokenLine[] {
  let last = (messages.find(({ at }) => at !== undefined)?.at ?? Math.floor(otherwise)) - 1;
  return messages.map(({ role, speaker, text, at }) => {
    last = at ?? last + 1;
    return { role, speaker, text, at: last };
  });
}

const wholePast = ({ sentOnly }: ImportOptions): Parameters<typeof turnsOf>[1] => ({
  sentOnly,
  acrossResets: true,
});

function readDatabase(database: AgentDatabase, options: ImportOptions): TranscriptMessage[] {
  const keys = [...new Set(database.transcripts.map(({ key }) => key))].sort();
  const wanted = options.session ?? (keys.length === 1 ? keys[0] : undefined);
  if (keys.length > 0 && !keys.some((key) => key === wanted))
    throw new Error(`Choose one of its chats with --session:\n  ${keys.join("\n  ")}`);
  return database.transcripts
    .filter(({ key }) => key === wanted)
    .flatMap(({ id }) => {
      const rows = database.rows(id);
      if (!rows) throw new Error(NEEDS_ZSTD);
      return turnsOf(rows, wholePast(options)).flatMap(({ messages }) => messages);
    });
}

async function readFile(path: string, options: ImportOptions): Promise<PastFile> {
  const info = await stat(path);
  const file: PastFile = { path, isMemory: MARKDOWN.test(path), lines: [], faults: 0 };
  const named = (error: unknown): never => {
    throw new Error(`${path}: ${describeError(error)}`);
  };
  if (file.isMemory) {
    const text = readText(path);
    const source = { name: basename(path), modifiedAt: info.mtimeMs, timeZone: options.timeZone };
    try {
      return { ...file, lines: parseMemoryFile(text, source) };
    } catch (error) {
      return named(error);
    }
  }
  if (info.isFile() && (await kindByContent(path)) === "database") {
    const said = await withDatabase(path, (it) => readDatabase(it, options)).catch(named);
    return { ...file, lines: dated(said, info.mtimeMs) };
  }
  const said: TranscriptMessage[] = [];
  const reading = { ...wholePast(options), onFault: (): void => void file.faults++ };
  await withUnpacked(path, async (plain) => {
    for await (const { messages } of readFileTurns(plain, reading)) said.push(...messages);
  });
  return { ...file, lines: dated(said, info.mtimeMs) };
}

const wording = ({ role, text }: SpokenLine): string => `${role}:${text.trim()}`;

/** Reads all that the paths hold, or rejects, so that a bad file leaves nothing half imported. */
export async function readPast(
  paths: readonly string[],
  options: ImportOptions,
): Promise<PastFile[]> {
  const files: PastFile[] = [];
  for (const path of new Set((await Promise.all(paths.map(filesAt))).flat()))
    files.push(await readFile(path, options));
  // A memory file repeats its transcript, under a coarser date.
  const told = new Set(
    files.flatMap(({ isMemory, lines }) => (isMemory ? [] : lines.map(wording))),
  );
  return files.map((file) =>
    file.isMemory ? { ...file, lines: file.lines.filter((it) => !told.has(wording(it))) } : file,
  );
}

import { stat } from "node:fs/promises";
import { basename } from "node:path";
import type { SpokenLine, TranscriptMessage } from "@turnkeeper/core";
import { describeError, turnsOf } from "@turnkeeper/core/internal";
import { parseMemoryFile, readFileTurns } from "@turnkeeper/session-memory/internal";
import { type AgentDatabase, withDatabase } from "../audit/database.js";
import { kindByContent } from "../audit/sources.js";
import { NEEDS_ZSTD, withUnpacked } from "../audit/zstd.js";
import { readText } from "../text-file.js";
import { isNoteFile } from "./folder.js";

export interface ImportOptions {
  timeZone: string;
  sentOnly?: boolean | undefined;
  /** Which chat of an OpenClaw database. */
  session?: string | undefined;
}

export interface PastFile {
  path: string;
  isMemory: boolean;
  /** Whether the lines carry the time of the file's last change, for want of a better date. */
  isUndated: boolean;
  lines: SpokenLine[];
  /** Rows of a transcript that could not be read, or only in part. */
  faults: number;
}

/** A message with no time of its own is dated a millisecond after the message before it. */
function withTimes(messages: readonly TranscriptMessage[], fallbackTime: number): SpokenLine[] {
  let last = (messages.find(({ at }) => at !== undefined)?.at ?? Math.floor(fallbackTime)) - 1;
  return messages.map(({ role, speaker, text, at }) => {
    last = at ?? last + 1;
    return { role, speaker, text, at: last };
  });
}

const readingOptions = ({ sentOnly }: ImportOptions): Parameters<typeof turnsOf>[1] => ({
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
      return turnsOf(rows, readingOptions(options)).flatMap(({ messages }) => messages);
    });
}

async function readFile(path: string, options: ImportOptions): Promise<PastFile> {
  const info = await stat(path);
  const file: PastFile = {
    path,
    isMemory: isNoteFile(path),
    isUndated: false,
    lines: [],
    faults: 0,
  };
  const rethrowWithPath = (error: unknown): never => {
    throw new Error(`${path}: ${describeError(error)}`);
  };
  if (file.isMemory) {
    const text = readText(path);
    const modifiedAt = Math.floor(Math.min(info.mtimeMs, Date.now()));
    const source = { name: basename(path), modifiedAt, timeZone: options.timeZone };
    try {
      const dated = parseMemoryFile(text, source);
      const first = dated[0]?.at ?? 0;
      // A future day in a name is what the note is about, and not when it was written.
      const lines =
        first > Date.now() ? dated.map((it) => ({ ...it, at: it.at - first + modifiedAt })) : dated;
      return { ...file, lines, isUndated: lines[0]?.at === modifiedAt };
    } catch (error) {
      return rethrowWithPath(error);
    }
  }
  if (info.isFile() && (await kindByContent(path)) === "database") {
    const messages = await withDatabase(path, (database) => readDatabase(database, options)).catch(
      rethrowWithPath,
    );
    return { ...file, lines: withTimes(messages, info.mtimeMs) };
  }
  const messages: TranscriptMessage[] = [];
  const reading = { ...readingOptions(options), onFault: (): void => void file.faults++ };
  await withUnpacked(path, async (plain) => {
    for await (const turn of readFileTurns(plain, reading)) messages.push(...turn.messages);
  });
  return { ...file, lines: withTimes(messages, info.mtimeMs) };
}

export const lineKey = ({ role, text }: SpokenLine): string => `${role}:${text.trim()}`;

/**
 * Reads every file before anything is stored, so that a bad file leaves nothing half imported.
 * `onRefused` hears of a file that cannot be read, and returns if the rest are to be read anyway.
 */
export async function readPast(
  paths: readonly string[],
  options: ImportOptions,
  onRefused: (path: string, error: unknown) => void = (_, error) => {
    throw error;
  },
): Promise<PastFile[]> {
  const files: PastFile[] = [];
  for (const path of paths) {
    try {
      files.push(await readFile(path, options));
    } catch (error) {
      onRefused(path, error);
    }
  }
  // A session's memory file repeats its transcript, whose times are more exact.
  const inTranscripts = new Set(
    files.flatMap(({ isMemory, lines }) => (isMemory ? [] : lines.map(lineKey))),
  );
  return files.map((file) =>
    file.isMemory
      ? { ...file, lines: file.lines.filter((line) => !inTranscripts.has(lineKey(line))) }
      : file,
  );
}

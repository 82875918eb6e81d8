import { stat } from "node:fs/promises";
import type { TranscriptMessage } from "@turnkeeper/core";
import { describeError, turnsOf } from "@turnkeeper/core/internal";
import { readFileTurns } from "@turnkeeper/session-memory/internal";
import { type AgentDatabase, withDatabase } from "../audit/database.js";
import { kindByContent } from "../audit/sources.js";
import { NEEDS_ZSTD, withUnpacked } from "../audit/zstd.js";
import type { ImportOptions, Sink } from "./reading.js";

/** If this many first messages have no time, they are dated by their file. */
const MOST_UNDATED = 10_000;

type Turns = AsyncIterable<TurnMessages> | Iterable<TurnMessages>;
type TurnMessages = { messages: readonly TranscriptMessage[] };

/** A message with no time of its own is dated a millisecond after the message before it. */
async function takeDated(turns: Turns, fileTime: number, sink: Sink): Promise<void> {
  const waiting: TranscriptMessage[] = [];
  let last: number | undefined;
  function flush(): void | Promise<void> {
    let time = last ?? (waiting.find(({ at }) => at !== undefined)?.at ?? fileTime) - 1;
    const lines = waiting.splice(0).map(({ role, speaker, text, at }) => {
      time = at ?? time + 1;
      return { role, speaker, text, at: time };
    });
    last = time;
    return sink.take(lines);
  }
  for await (const { messages } of turns) {
    for (const message of messages) waiting.push(message);
    const isDated = last !== undefined || messages.some(({ at }) => at !== undefined);
    if (isDated || waiting.length > MOST_UNDATED) await flush();
  }
  await flush();
}

const readingOptions = ({ sentOnly }: ImportOptions): Parameters<typeof turnsOf>[1] => ({
  sentOnly,
  acrossResets: true,
});

/** The chosen chat's turns, with one session's rows in memory at a time. */
function* turnsIn(
  database: AgentDatabase,
  options: ImportOptions,
  sink: Sink,
): Iterable<TurnMessages> {
  const keys = [...new Set(database.transcripts.map(({ key }) => key))].sort();
  const wanted = options.session ?? (keys.length === 1 ? keys[0] : undefined);
  if (keys.length > 0 && !keys.some((key) => key === wanted))
    throw new Error(`Choose one of its chats with --session:\n  ${keys.join("\n  ")}`);
  const sessions = database.transcripts.filter(({ key }) => key === wanted);
  for (const [index, { id }] of sessions.entries()) {
    const rows = database.rows(id);
    if (!rows) throw new Error(NEEDS_ZSTD);
    yield* turnsOf(rows, readingOptions(options));
    sink.progress((index + 1) / sessions.length);
  }
}

/** Reads a `.jsonl` transcript, or one chat of an OpenClaw database. */
export async function readTranscript(
  path: string,
  options: ImportOptions,
  sink: Sink,
): Promise<void> {
  const info = await stat(path);
  const take = (turns: Turns): Promise<void> => takeDated(turns, Math.floor(info.mtimeMs), sink);
  if (info.isFile() && (await kindByContent(path)) === "database")
    return withDatabase(path, (database) => take(turnsIn(database, options, sink))).catch(
      (error) => {
        throw new Error(`${path}: ${describeError(error)}`);
      },
    );
  const reading = { ...readingOptions(options), onFault: sink.fault, onProgress: sink.progress };
  await withUnpacked(path, async (plain) => {
    const turns = readFileTurns(plain, reading);
    if (!sink.firstOnly) return take(turns);
    // The reader has checked the whole file before it gives the first turn.
    for await (const turn of turns) if (turn.messages.length > 0) return take([turn]);
  });
}

import { isUtf8 } from "node:buffer";
import type { FileHandle } from "node:fs/promises";
import type { ReadingOptions, TranscriptMessage } from "@turnkeeper/core";
import {
  beginsLikeRow,
  formatMessage,
  type Link,
  linkOf,
  parseJson,
  parseOptions,
  parseRow,
  provesTranscript,
  type Row,
  readTurns,
  standInFor,
  type TranscriptTurn,
  type TurnOptions,
  walkBranch,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import { type Line, lineLoader, linesBackwards, MAX_ROW_BYTES, type Span } from "./lines.js";
import { notATranscript, openTranscript, TranscriptError } from "./open.js";

export interface RowFault {
  /** Where the row starts, in bytes. */
  offset: number;
  /** A `corrupt` or `oversized` row is skipped. A `not-utf8` one is read, with U+FFFD in it. */
  reason: "corrupt" | "oversized" | "not-utf8";
}

export interface ReadOptions extends ReadingOptions {
  /** Told of each faulty row in the part of the file that was read. */
  onFault?: ((fault: RowFault) => void) | undefined;
}

const readOptionsSchema = z.strictObject({
  sentOnly: z.boolean().optional(),
  onFault: z.custom((value) => typeof value === "function", "Expected a function.").optional(),
});

interface FileOptions extends ReadOptions, TurnOptions {
  /** Told how much of the work is done, from 0 to 1. */
  onProgress?: ((fraction: number) => void) | undefined;
}

// A crash can leave zeros where a write was lost. `trim` takes a byte order mark and a CR.
const textOf = ({ bytes }: Line): string => bytes.toString().replace(/^\0+/, "").trim();

const rowOf = (line: Line): Row | undefined =>
  line.length > MAX_ROW_BYTES ? standInFor(textOf(line)) : parseRow(parseJson(textOf(line)));

/** The places of the rows on the active branch, last first. Their content is not held. */
async function* activeSpans(
  path: string,
  file: FileHandle,
  size: number,
  options: FileOptions,
): AsyncGenerator<Span[]> {
  const walk = walkBranch<Link & Span>(options);
  let isTranscript = false;
  let isBlank = true;

  function link(line: Line): Link | undefined {
    const { offset } = line;
    const isOversized = line.length > MAX_ROW_BYTES;
    const text = textOf(line);
    if (text === "" && !isOversized) return undefined;
    isBlank = false;
    const row = isOversized ? undefined : parseRow(parseJson(text));
    if (!row) {
      isTranscript ||= (isOversized || !text.endsWith("}")) && beginsLikeRow(text.slice(0, 2048));
      options.onFault?.({ offset, reason: isOversized ? "oversized" : "corrupt" });
      return { kind: "lost" };
    }
    isTranscript ||= provesTranscript(row);
    if (!isUtf8(line.bytes)) options.onFault?.({ offset, reason: "not-utf8" });
    return linkOf(row);
  }

  for await (const lines of linesBackwards(file, size)) {
    for (const line of lines) {
      const found = link(line);
      if (!found) continue;
      const spans = walk.push(Object.assign(found, { offset: line.offset, length: line.length }));
      if (spans.length > 0) yield spans;
      if (walk.done() && isTranscript) return;
    }
    const oldest = lines.at(-1);
    if (oldest) options.onProgress?.((1 - oldest.offset / size) / 2);
  }
  if (!isTranscript && !isBlank) throw notATranscript(path);
  yield walk.push(undefined);
}

/** The last `count` messages of a transcript file, read from its end and no further than needed. */
export async function readRecentMessages(
  path: string,
  count: number,
  options: ReadOptions = {},
): Promise<TranscriptMessage[]> {
  parseOptions("readRecentMessages", readOptionsSchema, options);
  if (!(count >= 0 && Math.floor(count) === count)) {
    throw new RangeError(`The count of messages must be a whole number from 0 up, not ${count}.`);
  }
  const { file, size } = await openTranscript(path);
  try {
    const load = lineLoader(file, size, "backwards");
    const reader = readTurns("newest-first", options);
    const newestFirst: TranscriptMessage[] = [];
    const isEnoughWith = (row: Row | undefined): boolean => {
      for (const message of reader.push(row)?.messages.reverse() ?? []) newestFirst.push(message);
      return newestFirst.length >= count;
    };
    const result = (): TranscriptMessage[] => newestFirst.slice(0, count).reverse();
    for await (const spans of activeSpans(path, file, size, options)) {
      for (const span of spans) {
        const row = rowOf(await load(span));
        if (row && isEnoughWith(row)) return result();
      }
    }
    isEnoughWith(undefined);
    return result();
  } finally {
    await file.close();
  }
}

/** Every turn of a transcript file, oldest first: one pass finds the branch, and one reads it. */
export async function* readFileTurns(
  path: string,
  options: FileOptions = {},
): AsyncGenerator<TranscriptTurn> {
  const { file, size } = await openTranscript(path);
  try {
    const offsets: number[] = [];
    const lengths: number[] = [];
    for await (const spans of activeSpans(path, file, size, options)) {
      for (const { offset, length } of spans) {
        offsets.push(offset);
        lengths.push(length);
      }
    }
    const load = lineLoader(file, size, "forwards");
    const reader = readTurns("oldest-first", options);
    for (let offset = offsets.pop(); offset !== undefined; offset = offsets.pop()) {
      const row = rowOf(await load({ offset, length: lengths.pop() ?? 0 }));
      const turn = row && reader.push(row);
      if (turn) yield turn;
      options.onProgress?.((1 + offset / size) / 2);
    }
    const last = reader.push(undefined);
    if (last) yield last;
  } finally {
    await file.close();
  }
}

/** Every message of a transcript file, oldest first, with one turn's text in memory at a time. */
export async function* readAllMessages(
  path: string,
  options: ReadOptions = {},
): AsyncGenerator<TranscriptMessage> {
  parseOptions("readAllMessages", readOptionsSchema, options);
  for await (const { messages } of readFileTurns(path, options)) yield* messages;
}

/**
 * The last `count` messages of an OpenClaw or claude CLI transcript, as `role: text` records.
 * Gives `null` for a missing file, and `""` when nothing qualifies.
 */
export async function getRecentSessionContent(
  file: string,
  count: number = 15,
  options: ReadOptions = {},
): Promise<string | null> {
  try {
    const messages = await readRecentMessages(file, count, options);
    return messages.map(({ role, text }) => formatMessage({ role, text })).join("\n");
  } catch (error) {
    if (error instanceof TranscriptError && error.code === "missing") return null;
    throw error;
  }
}

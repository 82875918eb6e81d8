import type { FileHandle } from "node:fs/promises";

/** A longer row is skipped. */
export const MAX_ROW_BYTES: number = 16 * 1024 * 1024;
const HEAD_BYTES = 2048;
const FIRST_CHUNK_BYTES = 64 * 1024;
const MAX_CHUNK_BYTES = 1024 * 1024;
const NEWLINE = 0x0a;

/** Where a line is in its file, in bytes. */
export interface Span {
  offset: number;
  length: number;
}

export interface Line extends Span {
  /** Only the first bytes, if the line is longer than `MAX_ROW_BYTES`. */
  bytes: Buffer;
}

export async function readSpan(file: FileHandle, { offset, length }: Span): Promise<Buffer> {
  const buffer = Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length; ) {
    const { bytesRead } = await file.read(buffer, filled, length - filled, offset + filled);
    if (bytesRead === 0) throw new Error("The transcript shrank while it was read. Try again.");
    filled += bytesRead;
  }
  return buffer;
}

const readable = ({ offset, length }: Span): Span => ({
  offset,
  length: length > MAX_ROW_BYTES ? HEAD_BYTES : length,
});

/** The lines of a file's first `size` bytes, last first, a chunk's worth at a time. */
export async function* linesBackwards(file: FileHandle, size: number): AsyncGenerator<Line[]> {
  let lineEnd = size;
  let chunkBytes = FIRST_CHUNK_BYTES;
  for (let end = size; end > 0; chunkBytes = Math.min(chunkBytes * 2, MAX_CHUNK_BYTES)) {
    const start = Math.max(0, end - chunkBytes);
    const chunk = await readSpan(file, { offset: start, length: end - start });
    const lines: Line[] = [];
    for (let from = chunk.length; from >= 0; ) {
      from = from === 0 ? -1 : chunk.lastIndexOf(NEWLINE, from - 1);
      if (from < 0 && start > 0) break;
      const offset = start + from + 1;
      const span = { offset, length: lineEnd - offset };
      // A line that crosses chunks is read again, so that no piece of an oversized one is held.
      const bytes =
        lineEnd <= end
          ? chunk.subarray(from + 1, lineEnd - start)
          : await readSpan(file, readable(span));
      if (span.length > 0) lines.push({ ...span, bytes });
      lineEnd = offset - 1;
    }
    end = start;
    yield lines;
  }
}

/** Reads lines again by their place. Neighbours in `direction` come from the same read. */
export function lineLoader(
  file: FileHandle,
  size: number,
  direction: "forwards" | "backwards",
): (span: Span) => Promise<Line> {
  let start = 0;
  let chunk: Buffer = Buffer.alloc(0);
  return async (span) => {
    const { offset, length } = readable(span);
    if (offset < start || offset + length > start + chunk.length) {
      const bytes = Math.max(length, FIRST_CHUNK_BYTES);
      start = direction === "forwards" ? offset : Math.max(0, offset + length - bytes);
      chunk = await readSpan(file, { offset: start, length: Math.min(bytes, size - start) });
    }
    const bytes = chunk.subarray(offset - start, offset - start + length);
    return { offset, length: span.length, bytes };
  };
}

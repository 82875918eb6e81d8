import { type FileHandle, open, stat } from "node:fs/promises";
import { errorCode } from "./error-code.js";
import { readSpan } from "./lines.js";

/** A file that cannot be read as a transcript. The message names the cause and the remedy. */
export class TranscriptError extends Error {
  override readonly name = "TranscriptError";
  readonly code: "missing" | "unreadable" | "compressed" | "not-a-transcript";

  constructor(code: TranscriptError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

export const notATranscript = (path: string): TranscriptError =>
  new TranscriptError(
    "not-a-transcript",
    `${path} is not a transcript. Give a .jsonl file that OpenClaw or the claude CLI wrote, with one JSON row on each line: not a JSON array, and with LF or CRLF line ends.`,
  );

/** The first bytes in hex, the format, and the command that unpacks it. */
const COMPRESSED = [
  ["1f8b", "gzip", "gunzip"],
  ["28b52ffd", "zstd", "unzstd"],
  ["fd377a585a00", "xz", "unxz"],
  ["425a68", "bzip2", "bunzip2"],
  ["504b0304", "zip", "unzip"],
] as const;
const UTF_16 = /^(?:fffe|feff|7b00|007b)/;

function refusal(path: string, head: Buffer): TranscriptError | undefined {
  const hex = head.toString("hex");
  const [, format, command] = COMPRESSED.find(([magic]) => hex.startsWith(magic)) ?? [];
  if (format) {
    const message = `${path} is compressed (${format}). Unpack a copy with ${command}, and read that.`;
    return new TranscriptError("compressed", message);
  }
  if (UTF_16.test(hex)) {
    const message = `${path} is UTF-16, and a transcript is UTF-8. Convert it: iconv -f UTF-16 -t UTF-8.`;
    return new TranscriptError("unreadable", message);
  }
  if (head.toString("latin1").startsWith("SQLite format 3")) {
    const message = `${path} is a SQLite database, not a transcript file. For OpenClaw's, use turnkeeper audit.`;
    return new TranscriptError("not-a-transcript", message);
  }
  return undefined;
}

/** Opens a file that may be a transcript. Rows appended after this are not read. */
export async function openTranscript(path: string): Promise<{ file: FileHandle; size: number }> {
  let file: FileHandle | undefined;
  try {
    // Opening a pipe would wait for its writer.
    const info = await stat(path);
    if (!info.isFile()) {
      const kind = info.isDirectory() ? "a folder" : "a pipe or a device";
      const message = `${path} is ${kind}, not a transcript. Give the path of a .jsonl file.`;
      throw new TranscriptError("not-a-transcript", message);
    }
    file = await open(path, "r");
    const { size } = await file.stat();
    const error = refusal(path, await readSpan(file, { offset: 0, length: Math.min(size, 16) }));
    if (error) throw error;
    return { file, size };
  } catch (error) {
    await file?.close();
    const code = errorCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") {
      throw new TranscriptError("missing", `${path} does not exist. Check the path.`);
    }
    if (code === "EACCES") {
      throw new TranscriptError("unreadable", `${path} may not be read. Run as its owner.`);
    }
    throw error;
  }
}

import type { Readable } from "node:stream";

const KEPT_LENGTH = 1500;

/** Reads a process's stderr, and returns a function that gives the end of it. */
export function tailOf(stderr: Readable): () => string {
  let text = "";
  stderr.setEncoding("utf8").on("data", (chunk: string) => {
    text += chunk;
    // The cut is between words, because half a token would not be redacted.
    if (text.length > KEPT_LENGTH) text = text.slice(-KEPT_LENGTH).replace(/^\S*/, "");
  });
  return () => text.trim();
}

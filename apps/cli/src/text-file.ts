import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { describeError } from "@turnkeeper/core/internal";

/** A byte order mark decides. Without one, what is not UTF-8 is read as Windows-1252. */
export function readText(file: string): string {
  let text: string;
  try {
    const data = readFileSync(file);
    text = legacyHookDecode(data, isUtf8(data) ? "utf-8" : "windows-1252");
  } catch (error) {
    throw new Error(
      `Cannot read ${file}: ${describeError(error)}. It must be a file that this user can read.`,
    );
  }
  if (text.includes("\0")) throw new Error(`${file} is not a text file. Save it as UTF-8.`);
  return text;
}

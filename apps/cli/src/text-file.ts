import { readFileSync } from "node:fs";
import { describeError } from "@turnkeeper/core/internal";
import { decodeText } from "@turnkeeper/decoding";

/** Reads a text file that a user wrote, in whichever encoding their editor saved it. */
export function readText(file: string): string {
  let data: Buffer;
  try {
    data = readFileSync(file);
  } catch (error) {
    throw new Error(
      `Cannot read ${file}: ${describeError(error)}. It must be a file that this user can read.`,
    );
  }
  const text = decodeText(data);
  if (text === undefined)
    throw new Error(
      `${file} is not a text file, or its encoding cannot be told. Save it as UTF-8.`,
    );
  return text;
}

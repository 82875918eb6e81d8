import { createHash } from "node:crypto";

/** The SHA-256 of the data in hexadecimal, cut to `length` digits. It is safe in a file's name. */
export const digest = (data: string | Uint8Array, length: number = 64): string =>
  createHash("sha256").update(data).digest("hex").slice(0, length);

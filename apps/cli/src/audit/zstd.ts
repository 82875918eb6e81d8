import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import zlib from "node:zlib";

interface Zstd {
  zstdDecompressSync(data: Uint8Array, options: { maxOutputLength: number }): Buffer;
  createZstdDecompress(): Transform;
}

/** Node's zstd functions, which exist from 22.15 on. */
export const zstd: Zstd | undefined =
  "zstdDecompressSync" in zlib ? (zlib as unknown as Zstd) : undefined;

export const NEEDS_ZSTD: string = `Node ${process.versions.node} cannot read zstd. Run this command with Node 22.15 or later, such as the Node 24 that OpenClaw runs on.`;

/** Runs `use` with a private scratch folder, which is then removed. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "turnkeeper-audit-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs `use` on the file, or on an unpacked copy if it is a `.zst` archive. */
export async function withUnpacked<T>(path: string, use: (path: string) => Promise<T>): Promise<T> {
  if (!path.endsWith(".zst")) return use(path);
  if (!zstd) throw new Error(`${path} is compressed. ${NEEDS_ZSTD}`);
  const unpack = zstd.createZstdDecompress();
  return withScratch(async (folder) => {
    const copy = join(folder, "unpacked.jsonl");
    await pipeline(createReadStream(path), unpack, createWriteStream(copy));
    return use(copy).catch((error) => {
      throw error instanceof Error ? new Error(error.message.replace(copy, path)) : error;
    });
  });
}

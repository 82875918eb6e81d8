import type { Readable } from "node:stream";

/** Resolves to `undefined`, and reads no further, once there is more than `maxBytes`. */
export function readAtMost(body: Readable, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Events, because an async iterator delays each message by a measurable part of its turn.
  return new Promise((resolve, reject) => {
    body.on("data", (chunk: Uint8Array) => {
      size += chunk.length;
      if (size <= maxBytes) return void chunks.push(chunk);
      body.pause();
      resolve(undefined);
    });
    body.on("end", () => resolve(Buffer.concat(chunks)));
    body.on("error", reject);
  });
}

export function parseJson(bytes: Buffer | undefined): unknown {
  try {
    return JSON.parse(String(bytes));
  } catch {
    return undefined;
  }
}

import { Fault } from "@turnkeeper/core/adapter";

/** What the responses of Node's `fetch`, undici, node-fetch and discord.js have in common. */
interface HttpResponse {
  status: number;
  headers: { get(name: string): string | null };
  body: unknown;
}

const MAX_ERROR_BYTES = 64 * 1024;

const tooLarge = (maxBytes: number): Fault =>
  new Fault("permanent", `The file is larger than the limit of ${maxBytes} bytes.`);

/** Refuses a file by the size that the platform states, before any of it is fetched. */
export function checkFileSize(bytes: number | undefined, maxBytes: number): void {
  if (bytes !== undefined && bytes > maxBytes) throw tooLarge(maxBytes);
}

/** Resolves to `undefined`, and ends the stream, as soon as it has given more than `maxBytes`. */
export async function readAtMost(
  stream: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  maxBytes: number,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads a file from a stream. A file over `maxBytes` gives a permanent `Fault`. */
export async function readBounded(
  stream: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<Uint8Array> {
  const bytes = await readAtMost(stream, maxBytes);
  if (!bytes) throw tooLarge(maxBytes);
  return new Uint8Array(bytes);
}

/** Reads a file from a response. An error status, or a file over `maxBytes`, gives a `Fault`. */
export async function readDownload(
  { status, headers, body }: HttpResponse,
  maxBytes: number,
): Promise<Uint8Array> {
  const stream = (body ?? []) as AsyncIterable<Uint8Array>;
  if (status !== 200) {
    // A connection can be used again only after its response has been read.
    await readAtMost(stream, MAX_ERROR_BYTES);
    const kind = status === 408 || status === 429 || status >= 500 ? "passing" : "permanent";
    const waitMs = Math.ceil(Number(headers.get("retry-after")) * 1000) || undefined;
    throw new Fault(kind, `The download was answered with HTTP ${status}.`, { waitMs });
  }
  return readBounded(stream, maxBytes);
}

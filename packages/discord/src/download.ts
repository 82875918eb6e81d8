import { type Attachment, Fault } from "@turnkeeper/core/adapter";
import { untilAny } from "@turnkeeper/waiting";
import type { ResponseLike } from "discord.js";
import type { Api } from "./api.js";
import { ApiError, networkError } from "./failures.js";
import { filesOf } from "./files.js";
import { messageSchema } from "./message.js";

const TIMEOUT_MS = 120_000;
const REF = /^(\d+)\/(\d+)\/(\d+) (\S+)$/;

/** A link's signature expires, so the ref also names the message that can give a new one. */
export const refOf = (
  channel: string,
  message: string,
  file: { id: string; url: string },
): string => `${channel}/${message}/${file.id} ${file.url}`;

const tooLarge = (maxBytes: number): Fault =>
  new Fault("permanent", `The file is larger than the limit of ${maxBytes} bytes.`);

async function open(api: Api, ref: string, signal: AbortSignal): Promise<ResponseLike> {
  const [, channel, message, id, url] = REF.exec(ref) ?? [];
  if (url === undefined) throw new Fault("permanent", "This attachment has no file to download.");
  const response = await api.open(url, signal);
  if (response.status !== 403 && response.status !== 404) return response;
  await response.text();
  const request = `GET /channels/${channel}/messages/${message}`;
  const fresh = await api.call(request, messageSchema, { signal });
  const bodies = [fresh, ...fresh.message_snapshots.map((copy) => copy.message)];
  const file = bodies.flatMap(filesOf).find((other) => other.id === id);
  if (!file?.url) throw new Fault("permanent", "The file was removed from its message.");
  return api.open(file.url, signal);
}

async function read(response: ResponseLike, maxBytes: number): Promise<Uint8Array> {
  const { ok, status, headers, body } = response;
  if (!ok) {
    await response.text();
    const kind = status === 429 || status === 408 || status >= 500 ? "passing" : "permanent";
    const waitMs = Math.ceil(Number(headers.get("retry-after")) * 1000) || undefined;
    throw new Fault(kind, `Discord answered ${status} to the download.`, { waitMs });
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function download(
  api: Api,
  { ref = "", bytes = 0 }: Attachment,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  if (bytes > maxBytes) throw tooLarge(maxBytes);
  const signals = [AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])];
  try {
    return await untilAny(signals, async (any) => read(await open(api, ref, any), maxBytes));
  } catch (error) {
    if (error instanceof Fault) throw error;
    const { failure } = error instanceof ApiError ? error : networkError(error, api.describe);
    throw new Fault(failure.outcome === "refused" ? "permanent" : "passing", failure.reason, {
      waitMs: failure.outcome === "later" ? failure.waitMs : undefined,
    });
  }
}

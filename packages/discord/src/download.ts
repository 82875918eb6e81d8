import type { Attachment } from "@turnkeeper/core/adapter";
import type { Api } from "./api.js";
import { messageSchema } from "./payloads.js";

const TIMEOUT_MS = 120_000;
const REF = /^(\d+)\/(\d+)\/(\d+) (\S+)$/;

/** A link's signature expires, so the ref also names the message that can give a new one. */
export const refOf = (
  channel: string,
  message: string,
  file: { id: string; url: string },
): string => `${channel}/${message}/${file.id} ${file.url}`;

export async function download(
  api: Api,
  attachment: Attachment,
  maxBytes: number,
): Promise<Uint8Array> {
  const [, channel, message, id, url] = REF.exec(attachment.ref ?? "") ?? [];
  if (url === undefined) throw new Error("This attachment has no file to download.");
  const tooLarge = new Error(`The file is larger than the limit of ${maxBytes} bytes.`);
  if ((attachment.bytes ?? 0) > maxBytes) throw tooLarge;

  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let response = await api.open(url, signal);
  if (response.status === 403 || response.status === 404) {
    await response.text();
    const fresh = await api.call(`GET /channels/${channel}/messages/${message}`, messageSchema);
    const files = [fresh, ...fresh.message_snapshots.map((copy) => copy.message)];
    const file = files.flatMap(({ attachments }) => attachments).find((other) => other.id === id);
    if (!file) throw new Error("The file was removed from its message.");
    response = await api.open(file.url, signal);
  }
  if (!response.ok) {
    await response.text();
    throw new Error(`Discord answered ${response.status} to the download.`);
  }

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

import { checkFileSize, readDownload } from "@turnkeeper/channel-kit";
import { type Attachment, Fault } from "@turnkeeper/core/adapter";
import { untilAny } from "@turnkeeper/waiting";
import type { ResponseLike } from "discord.js";
import { toApiError } from "../api/failures.js";
import { fetchMessage } from "../api/history.js";
import type { Api } from "../api/rest.js";
import { filesOf } from "./files.js";

const TIMEOUT_MS = 120_000;
const REF = /^(\d+)\/(\d+)\/(\d+) (\S+)$/;

/** A link's signature expires, so the ref also names the message that can give a new link. */
export const attachmentRef = (
  channel: string,
  message: string,
  file: { id: string; url: string },
): string => `${channel}/${message}/${file.id} ${file.url}`;

async function fetchByRef(api: Api, ref: string, signal: AbortSignal): Promise<ResponseLike> {
  const [, channel = "", message = "", id, url] = REF.exec(ref) ?? [];
  if (url === undefined) throw new Fault("permanent", "This attachment has no file to download.");
  const response = await api.fetchFile(url, signal);
  if (response.status !== 403 && response.status !== 404) return response;
  await response.text();
  const fresh = await fetchMessage(api, channel, message, signal);
  const bodies = [fresh, ...fresh.message_snapshots.map((copy) => copy.message)];
  const file = bodies.flatMap(filesOf).find((other) => other.id === id);
  if (!file?.url) throw new Fault("permanent", "The file was removed from its message.");
  return api.fetchFile(file.url, signal);
}

export async function download(
  api: Api,
  { ref = "", bytes }: Attachment,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  checkFileSize(bytes, maxBytes);
  const signals = [AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])];
  try {
    return await untilAny(signals, async (either) =>
      readDownload(await fetchByRef(api, ref, either), maxBytes),
    );
  } catch (error) {
    throw error instanceof Fault ? error : toApiError(error, api.describe);
  }
}

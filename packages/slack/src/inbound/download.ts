import { checkFileSize, readDownload } from "@turnkeeper/channel-kit";
import { type Attachment, Fault } from "@turnkeeper/core/adapter";
import type { Api } from "../api/client.js";
import { fileInfoSchema } from "../api/payloads.js";

/** `ref` is the file's address, or its id where the event had no address. */
export async function download(
  api: Api,
  { ref = "", bytes, mimeType }: Attachment,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  checkFileSize(bytes, maxBytes);
  const url = URL.canParse(ref)
    ? ref
    : (await api.call("files.info", { file: ref }, fileInfoSchema, signal)).file.url_private;
  if (url === undefined || !api.isSlacks(url))
    throw new Fault("permanent", "This file is not stored at Slack.");
  const response = await api.fetchFile(url, {}, signal);
  const data = await readDownload(response, maxBytes).catch((error: unknown) => {
    throw error instanceof Fault ? error : new Fault("passing", api.describe(error));
  });
  // Slack answers a token that may not read the file with its sign-in page, and with HTTP 200.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (isPage && mimeType !== "text/html" && data.length !== bytes)
    throw new Fault(
      "permanent",
      "Slack did not give out the file. The app needs the scope files:read.",
    );
  return data;
}

import { createReadStream } from "node:fs";
import { isAbsolute, normalize, sep } from "node:path";
import { checkFileSize, readBounded } from "@turnkeeper/channel-kit";
import { type Attachment, Fault } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { type Client, outcomeOf } from "../client.js";

const fileSchema = z.object({ file_path: z.string().optional(), file_size: z.number().optional() });

export async function download(
  client: Client,
  { ref, bytes }: Pick<Attachment, "ref" | "bytes">,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  if (ref === undefined) throw new Fault("permanent", "This attachment has no file to fetch.");
  checkFileSize(bytes, maxBytes);
  const file = await client.call("getFile", { file_id: ref }, fileSchema, { signal });
  if (!file.ok) {
    // Telegram gives this passing fault as a 400.
    const isUnavailable = file.reason.includes("temporarily unavailable");
    const kind = isUnavailable || outcomeOf(file).outcome !== "refused" ? "passing" : "permanent";
    throw new Fault(kind, `The file was not fetched: ${file.reason}`, { waitMs: file.waitMs });
  }
  const { file_path: path, file_size: size } = file.result;
  checkFileSize(size, maxBytes);
  if (path === undefined) throw new Fault("permanent", "Telegram does not offer this file.");
  return isAbsolute(path)
    ? readLocalFile(client, normalize(path), maxBytes)
    : client.file(path, maxBytes, signal);
}

/** A Bot API server in `--local` mode serves no files, and names their paths on its disk instead. */
async function readLocalFile(client: Client, path: string, maxBytes: number): Promise<Uint8Array> {
  // The server keeps a bot's files in a folder that is named after the token, with `~` where the
  // file system allows no colon. Reading any other path would let a server pick from our disk.
  const isBotFolder = (name: string): boolean => name.replace("~", ":").startsWith(client.token);
  if (!path.split(sep).some(isBotFolder)) {
    throw new Fault("permanent", "The Bot API server named a file outside of the bot's folder.");
  }
  try {
    return await readBounded(createReadStream(path), maxBytes);
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault("permanent", `The server's file cannot be read: ${client.describe(error)}`);
  }
}

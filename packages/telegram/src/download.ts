import { type Attachment, Fault } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { type Client, type Failure, isPassing } from "./client.js";

const fileSchema = z.object({ file_path: z.string().optional(), file_size: z.number().optional() });

function faultOf(failure: Failure): Fault {
  // Telegram gives this one as a 400: "wrong file_id or the file is temporarily unavailable".
  const passes = isPassing(failure) || failure.reason.includes("temporarily unavailable");
  return new Fault(
    passes ? "passing" : "permanent",
    `The file was not fetched: ${failure.reason}`,
    {
      waitMs: failure.waitMs,
    },
  );
}

export async function download(
  client: Client,
  { ref, bytes = 0 }: Attachment,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const tooLarge = (): Error => new Error(`The file is larger than ${maxBytes} bytes.`);
  if (ref === undefined) throw new Error("This attachment has no file to fetch.");
  if (bytes > maxBytes) throw tooLarge();
  const file = await client.call("getFile", { file_id: ref }, fileSchema, { signal });
  if (!file.ok) throw faultOf(file);
  const { file_path: path, file_size: size = 0 } = file.result;
  if (size > maxBytes) throw tooLarge();
  if (path === undefined) throw new Error("Telegram does not offer this file for download.");
  const data = await client.file(path, maxBytes, signal);
  if (!data.ok) throw faultOf(data);
  if (!data.result) throw tooLarge();
  return data.result;
}

import { badRequest, Refusal } from "./rules.js";
import type { Wire } from "./types.js";

/** A file in a call's payload. */
export interface Upload {
  name: string;
  data: Uint8Array;
}

const MEGABYTE = 1024 * 1024;
/** A form has only strings. Telegram reads these fields as JSON. */
const JSON_FIELDS = /^(reply_\w+|disable_\w+|message_thread_id|caption_entities)$/;
const PNG = Buffer.from("89504e470d0a1a0a", "hex");

/**
 * Reads a `multipart/form-data` body. A field may refer to another field's file as `attach://name`.
 */
export async function readForm(body: Buffer, contentType: string): Promise<Wire> {
  if (body.length > 50 * MEGABYTE) throw new Refusal(413, "Request Entity Too Large");
  try {
    // grammY leaves file names unquoted, which Telegram takes and Node does not.
    const quoted = body
      .toString("latin1")
      .replace(
        /^content-disposition:form-data;(name="\w+")(?:;filename=(.*))?\r\n(?:content-type:(.*)\r\n)?/gm,
        (_, name: string, file?: string, type?: string) =>
          `Content-Disposition: form-data; ${name}${file ? `; filename="${file}"` : ""}\r\n${type ? `Content-Type: ${type}\r\n` : ""}`,
      );
    const headers = { "content-type": contentType };
    const form = await new Response(Buffer.from(quoted, "latin1"), { headers }).formData();
    const payload: Wire = {};
    for (const [field, given] of form) {
      const attached = typeof given === "string" && /^attach:\/\/(.+)/.exec(given)?.[1];
      const value = (attached && form.get(attached)) || given;
      if (typeof value !== "string") {
        payload[field] = { name: value.name, data: new Uint8Array(await value.arrayBuffer()) };
      } else payload[field] = JSON_FIELDS.test(field) ? JSON.parse(value) : value;
    }
    return payload;
  } catch {
    throw badRequest("can't parse the form");
  }
}

export function readUpload(payload: Wire, field: "photo" | "document"): Upload {
  const upload = payload[field];
  if (upload === undefined) throw badRequest(`there is no ${field} in the request`);
  if (!(Object(upload).data instanceof Uint8Array)) {
    throw badRequest("the stand-in takes only uploads, and no file_id or URL");
  }
  const { name, data } = upload as Upload;
  if (data.length === 0) throw badRequest("file must be non-empty");
  return { name, data };
}

/**
 * The size of a photo that Telegram would take. Only a PNG is measured, and other formats get a
 * fixed size.
 */
export function measurePhoto({ data }: Upload): { width: number; height: number } {
  if (data.length > 10 * MEGABYTE) {
    throw badRequest(`file of size ${data.length} bytes is too big for a photo`);
  }
  const head = Buffer.from(data.subarray(0, 24));
  if (/^(\xff\xd8\xff|GIF8|RIFF.{4}WEBP)/s.test(head.toString("latin1"))) {
    return { width: 1280, height: 853 };
  }
  if (head.length < 24 || !head.subarray(0, 8).equals(PNG))
    throw badRequest("IMAGE_PROCESS_FAILED");
  const [width, height] = [head.readUInt32BE(16), head.readUInt32BE(20)];
  if (width + height > 10_000 || !(Math.max(width / height, height / width) <= 20)) {
    throw badRequest("PHOTO_INVALID_DIMENSIONS");
  }
  return { width, height };
}

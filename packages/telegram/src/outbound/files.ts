import type { Delivery } from "@turnkeeper/core/adapter";
import type { Client } from "../client.js";
import { mayBeBadContent, type Sent, sentSchema } from "./answers.js";

/** Telegram allows a request of 50 MiB, which leaves room for the other fields. */
export const MAX_FILE_BYTES = 50_000_000;
const MAX_PHOTO_BYTES = 10 * 1024 * 1024;
/** How a JPEG, a PNG and a WebP begin. A GIF is left out, since a photo does not move. */
const PICTURE = /^(\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP)/s;

const fitsPhoto = (data: Uint8Array): boolean =>
  data.length <= MAX_PHOTO_BYTES && PICTURE.test(String.fromCharCode(...data.subarray(0, 12)));

/** Sends a picture as a photo where Telegram allows that, and anything else as a document. */
export async function sendFile(
  client: Client,
  payload: object,
  file: NonNullable<Delivery["file"]>,
  signal: AbortSignal | undefined,
): Promise<Sent> {
  if (fitsPhoto(file.data)) {
    const upload = { ...file, field: "photo" };
    const answer = await client.call("sendPhoto", payload, sentSchema, { signal, upload });
    // A picture may be too long, too large or broken for a photo, and a group may forbid photos.
    if (answer.ok || !mayBeBadContent(answer)) return answer;
  }
  // Telegram would turn a GIF into a video, and a WebP into a sticker.
  const unconverted = { ...payload, disable_content_type_detection: true };
  const upload = { ...file, field: "document" };
  return client.call("sendDocument", unconverted, sentSchema, { signal, upload });
}

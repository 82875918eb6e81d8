export interface Upload {
  /** The method's parameter that takes the file. */
  field: "photo" | "document";
  name: string;
  data: Uint8Array;
}

/** Telegram allows a request of 50 MiB, which leaves room for the other fields. */
export const MAX_FILE_BYTES = 50_000_000;
const MAX_PHOTO_BYTES = 10 * 1024 * 1024;
/** How a JPEG, a PNG and a WebP begin. A GIF is left out, since a photo does not move. */
const PICTURE = /^(\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP)/s;

export const fitsPhoto = (data: Uint8Array): boolean =>
  data.length <= MAX_PHOTO_BYTES && PICTURE.test(String.fromCharCode(...data.subarray(0, 12)));

/**
 * The body of a call with a file. grammY's `InputFile` works only with the build of grammY that it
 * came from, and as a stream that not every `fetch` takes.
 */
export async function encodeForm(
  payload: object,
  { field, name, data }: Upload,
): Promise<{ headers: Record<string, string>; body: Buffer }> {
  const form = new FormData();
  for (const [key, value] of Object.entries(payload)) {
    if (value === undefined) continue;
    form.set(key, typeof value === "string" ? value : JSON.stringify(value));
  }
  // A backslash would escape the quote that ends the name.
  form.set(
    field,
    new Blob([data as Uint8Array<ArrayBuffer>]),
    name.replaceAll("\\", "_") || "file",
  );
  const encoded = new Response(form);
  return {
    headers: Object.fromEntries(encoded.headers),
    body: Buffer.from(await encoded.arrayBuffer()),
  };
}

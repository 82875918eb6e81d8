import type { Attachment } from "../../chat/message.js";
import type { Line } from "../queue/lines.js";

export type FileKind = "image" | "pdf" | "text" | "voice";

interface FileSource {
  attachment: Attachment;
  speaker: string;
  /** The message that it came with; absent for a quoted one. */
  message?: Line["items"][number] | undefined;
}

export type FilePlan = FileSource &
  ({ action: "fetch"; as: FileKind; maxBytes: number } | { action: "name"; reason: string });

/** An attachment as the model gets it. */
export type File = Pick<FileSource, "attachment" | "speaker"> &
  (
    | { as: "image" | "pdf"; data: Uint8Array }
    | { as: "text"; text: string }
    | { as: "unread"; reason: string }
  );

const MOST_FILES = 10;
/** The API takes 32 MB a request, after base64. */
const MOST_BYTES_IN_ALL = 20_000_000;
const MOST_TEXT_BYTES = 200_000;
const IMAGE = /^image\/(png|jpeg|gif|webp)\b/;
const TEXT =
  /^text\/|^application\/(json|xml|x-yaml|yaml|toml|javascript|x-sh|sql)\b|\+(json|xml)\b/;
const TEXT_NAME =
  /\.(txt|md|csv|tsv|log|json|jsonl|ya?ml|toml|ini|xml|html|css|sql|sh|[cm]?[jt]sx?|py|rb|go|rs|java|[ch](pp)?)$/i;

function kindOf({ kind, name, mimeType = "", ref }: Attachment): FileKind | undefined {
  if (kind === "other" || ref === undefined) return undefined;
  if (kind === "voice") return "voice";
  if (IMAGE.test(mimeType) || (kind === "image" && mimeType === "")) return "image";
  if (mimeType.startsWith("application/pdf") || /\.pdf$/i.test(name)) return "pdf";
  return TEXT.test(mimeType) || TEXT_NAME.test(name) ? "text" : undefined;
}

function sources({ items }: Line, withQuoted: boolean): FileSource[] {
  return items.flatMap((item) => {
    const { attachments = [], sender, quote } = item.message;
    const quoted = withQuoted ? (quote?.attachments ?? []) : [];
    return [
      ...quoted.map((attachment) => ({ attachment, speaker: quote?.name ?? "" })),
      ...attachments
        .filter(({ kind }) => kind !== "voice" || item.transcript === undefined)
        .map((attachment) => ({ attachment, speaker: sender.name, message: item })),
    ];
  });
}

/**
 * What to do with the attachments of the current messages, of those that they quote, and of earlier
 * ones that no turn has had. The newest come first within the limits.
 */
export function planFiles(
  { earlier, current }: { earlier: readonly Line[]; current: readonly Line[] },
  limits: { newAfter: number; maxBytes: number; canTranscribe: boolean },
): FilePlan[] {
  const unseen = earlier
    .filter(({ seq }) => seq > limits.newAfter)
    .flatMap((line) => sources(line, false));
  const all = [...unseen.slice(-MOST_FILES), ...current.flatMap((line) => sources(line, true))];
  let files = 0;
  let room = Math.max(MOST_BYTES_IN_ALL, limits.maxBytes);
  const plan = (source: FileSource): FilePlan => {
    const name = (reason: string): FilePlan => ({ ...source, action: "name", reason });
    const as = kindOf(source.attachment);
    if (as === undefined) return name("this kind of attachment is not supported");
    if (as === "voice" && !limits.canTranscribe) return name("voice is not transcribed here");
    const maxBytes = as === "text" ? Math.min(MOST_TEXT_BYTES, limits.maxBytes) : limits.maxBytes;
    const bytes = source.attachment.bytes ?? maxBytes;
    if (bytes > maxBytes) return name(`it is over the size limit of ${maxBytes} bytes`);
    if (files >= MOST_FILES || bytes > room) return name("the turn has too many attachments");
    files += 1;
    room -= bytes;
    return { ...source, action: "fetch", as, maxBytes };
  };
  return all.reverse().map(plan).reverse();
}

/** A text file's content: UTF-16 by its byte order mark, else UTF-8, else Windows-1252. */
export function decodeTextFile(data: Uint8Array): string | undefined {
  if (data[0] === 0xff && data[1] === 0xfe) return new TextDecoder("utf-16le").decode(data);
  if (data[0] === 0xfe && data[1] === 0xff) return new TextDecoder("utf-16be").decode(data);
  if (data.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(data);
  } catch {
    return new TextDecoder("windows-1252").decode(data);
  }
}

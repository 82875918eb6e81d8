import type { Attachment, Sender } from "../../chat/message.js";
import type { Line } from "../history/lines.js";
import { mayTalk } from "../kernel/rights.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { TurnSettings } from "./settings.js";

/** `saved`: the model gets only the file's path. */
export type FileKind = "image" | "pdf" | "docx" | "text" | "voice" | "saved";

interface FileSource {
  attachment: Attachment;
  speaker: string;
  /** Who sent the file, or sent the message that quotes it. */
  sender: Sender;
  /** The platform's id of the message that carries the file. */
  carrier: string;
  /** The `seq` of the message that has the file, or that quotes it. */
  seq: number;
  /** The message that the file came with. It is absent for a quoted file. */
  message?: Line["items"][number] | undefined;
}

export type FilePlan = FileSource &
  (
    | { action: "fetch"; as: FileKind; maxBytes: number; save: boolean }
    | { action: "name"; reason: string }
  );

/** An attachment as the model gets it. */
export type File = Pick<FileSource, "attachment" | "speaker"> & { path?: string | undefined } & (
    | { as: "image"; data: Uint8Array }
    /** `unsearchable` says why the PDF's text could not be taken out. */
    | { as: "pdf"; data: Uint8Array; unsearchable?: string | undefined }
    | { as: "saved" }
    | { as: "text"; text: string }
    | { as: "unread"; reason: string }
  );

const MOST_FILES = 10;
/** The API takes 32 MB a request, after base64. */
const MOST_BYTES_IN_ALL = 20_000_000;
const MOST_TEXT_BYTES = 2_000_000;
/** A longer text would fill the model's context, and is only searched. */
const MOST_SHOWN_CHARS = 200_000;
const DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const IMAGE = /^image\/(png|jpeg|gif|webp)\b/;

/** Names and types say little about text (`.ts` is "video/mp2t"), so any other file is tried as text. */
function kindOf({ kind, name, mimeType = "", ref }: Attachment): FileKind | undefined {
  if (kind === "other" || ref === undefined) return undefined;
  if (kind === "voice") return "voice";
  if (IMAGE.test(mimeType) || (kind === "image" && mimeType === "")) return "image";
  if (mimeType.startsWith(DOCX) || /\.docx$/i.test(name)) return "docx";
  return mimeType.startsWith("application/pdf") || /\.pdf$/i.test(name) ? "pdf" : "text";
}

function sources({ items }: Line, withQuoted: boolean): FileSource[] {
  return items.flatMap((item) => {
    const { id, attachments = [], sender, quote } = item.message;
    const quoted = withQuoted ? (quote?.attachments ?? []) : [];
    return [
      ...quoted.map((attachment) => ({
        attachment,
        speaker: quote?.name ?? "",
        sender,
        carrier: quote?.id ?? id,
        seq: item.seq,
      })),
      ...attachments
        .filter(({ kind }) => kind !== "voice" || item.transcript === undefined)
        .map((attachment) => ({
          attachment,
          speaker: sender.name,
          sender,
          carrier: id,
          seq: item.seq,
          message: item,
        })),
      // A poll or a location has no bytes, and its text is in the message's line already.
    ].filter(({ attachment }) => attachment.text === undefined || attachment.ref !== undefined);
  });
}

/**
 * What to do with the attachments of the current messages, of those that they quote, and of earlier
 * ones that no turn has had. The newest come first within the limits.
 */
export function planFiles(
  { earlier, current }: { earlier: readonly Line[]; current: readonly Line[] },
  {
    newAfter,
    canTranscribe,
    canSave,
  }: { newAfter: number; canTranscribe: boolean; canSave: boolean },
  policy: ChatPolicy & TurnSettings,
): FilePlan[] {
  const { attachmentBytes } = policy.limits;
  // Only those who may start a turn get their files put where the model's tools can open them.
  const isSaved = (sender: Sender): boolean =>
    canSave && (policy.hasWorkspace || policy.notes) && mayTalk(sender, policy);
  const unseen = earlier
    .filter(({ seq }) => seq > newAfter)
    .flatMap((line) => sources(line, false));
  const all = [...unseen.slice(-MOST_FILES), ...current.flatMap((line) => sources(line, true))];
  let files = 0;
  let room = Math.max(MOST_BYTES_IN_ALL, attachmentBytes);
  const plan = (source: FileSource): FilePlan => {
    const name = (reason: string): FilePlan => ({ ...source, action: "name", reason });
    const kind = kindOf(source.attachment);
    if (kind === undefined) return name("this kind of attachment is not supported");
    // Only a workspace has commands that could make something of a voice note.
    const isForTools = kind !== "voice" || (!canTranscribe && policy.hasWorkspace);
    const save = isSaved(source.sender) && isForTools;
    const isLong = kind === "text" && (source.attachment.bytes ?? 0) > MOST_TEXT_BYTES;
    const as = save && (isLong || kind === "voice") ? "saved" : kind;
    if (as === "voice" && !canTranscribe) return name("voice is not transcribed here");
    const maxBytes =
      as === "text" && !save ? Math.min(MOST_TEXT_BYTES, attachmentBytes) : attachmentBytes;
    const bytes = source.attachment.bytes ?? maxBytes;
    const limit = `the size limit of ${maxBytes} bytes`;
    if (bytes > maxBytes)
      return name(
        as === "text"
          ? `it is no image, PDF or .docx, and over ${limit} for text`
          : `it is over ${limit}`,
      );
    if (files >= MOST_FILES || bytes > room) return name("the turn has too many attachments");
    files += 1;
    room -= bytes;
    return { ...source, action: "fetch", as, maxBytes, save };
  };
  return all.reverse().map(plan).reverse();
}

/**
 * A file's text, or why there is none. With `isRefused`, the file itself must not go to the model.
 * A model's API takes no encrypted PDF, for example, and many a bank's statement is encrypted
 * although it opens without a password.
 */
export type Extracted = ({ text: string } | { reason: string }) & { isRefused?: boolean };

/** What the model gets of a file that has been read for its text. */
export function documentFile(
  about: Pick<File, "attachment" | "speaker" | "path">,
  kind: "text" | "pdf" | "docx",
  data: Uint8Array,
  read: Extracted,
): File {
  // The model sees a PDF's pages, and so can read a scan that has no text to take out.
  if (kind === "pdf" && !read.isRefused)
    return { ...about, as: "pdf", data, unsearchable: "reason" in read ? read.reason : undefined };
  if ("reason" in read) return { ...about, as: "unread", reason: read.reason };
  if (read.text.length <= MOST_SHOWN_CHARS) return { ...about, as: "text", text: read.text };
  const reason = `it is over the size limit of ${MOST_SHOWN_CHARS} characters for showing it whole, so search it with recall`;
  return { ...about, as: "unread", reason };
}

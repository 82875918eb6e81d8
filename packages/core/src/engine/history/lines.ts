import type { Attachment, Message } from "../../chat/message.js";
import type { SpokenLine } from "../../ports/hook.js";
import type { Range } from "../../ports/store.js";
import type { Mark } from "../kernel/mark.js";
import { mayHoldData, type Talk } from "./talk.js";

/** What was said after `from`, up to `upTo`. */
export interface Span {
  from: Mark;
  upTo: Mark;
}

/** One message of a person, or one reply as the chat received it. */
export interface Line extends SpokenLine {
  seq: number;
  /** The entries behind a person's line: one, or an album's items. */
  items: { seq: number; message: Message; transcript?: string | undefined }[];
  /** The line is the new text of a message that came earlier. */
  edited?: boolean;
  /** The line was said at a terminal. */
  atDesk?: boolean;
  /** The line is text from outside the chat, which came with a prompt or a post. */
  isData?: boolean;
}

/** The entries to read for a span. A reply arrives, and is journalled as said, after its mark. */
export function spanRange({ from }: Span): Range {
  return {
    after: Math.min(from.heard, from.said),
    types: [
      "message",
      "prompt",
      "post",
      "said",
      "desk-said",
      "transcribed",
      "edited",
      "deleted",
      "erased",
    ],
  };
}

export function isInSpan(entry: Talk, { from, upTo }: Span): boolean {
  if (entry.type === "said") return entry.reply > from.said && entry.reply <= upTo.said;
  if (entry.type === "desk-said") return entry.seq > from.said && entry.seq <= upTo.said;
  const seq = entry.type === "transcribed" || entry.type === "passage" ? entry.message : entry.seq;
  return seq > from.heard && seq <= upTo.heard;
}

export function attachmentLabel({ kind, name, text }: Attachment, transcript?: string): string {
  if (text) return `[${name}: ${text}]`;
  if (kind === "voice") return transcript === undefined ? "[voice]" : `[voice: ${transcript}]`;
  if (kind === "image") return "[image]";
  return kind === "file" ? `[file: ${name}]` : `[${name}]`;
}

export function messageText({ message, transcript }: Omit<Line["items"][number], "seq">): string {
  const labels = (message.attachments ?? []).map((attachment) =>
    attachmentLabel(attachment, transcript),
  );
  const text = [message.text, ...labels].filter((text) => text !== "").join(" ");
  return message.forward ? asForwarded(text, message.forward.author) : text;
}

export function asForwarded(text: string, name: string | undefined): string {
  const author = name?.replace(/\s+/g, " ");
  return `[forwarded${author ? ` from ${author}` : ""}]\n${text.replace(/^/gm, "> ")}`;
}

/** The transcript in `entries`. An album is one line. */
export function toLines(entries: readonly Talk[]): Line[] {
  const transcripts = new Map<number, string>();
  for (const entry of entries)
    if (entry.type === "transcribed") transcripts.set(entry.message, entry.text);

  const lines: Line[] = [];
  const albums = new Map<string, Line>();
  // Somebody may answer a reply before its arrival is journalled, so it stands where it was made.
  const place = (entry: Talk): number => (entry.type === "said" ? entry.reply : entry.seq);
  for (const entry of entries.toSorted((a, b) => place(a) - place(b))) {
    const { seq } = entry;
    if (entry.type === "said")
      lines.push({ role: "assistant", text: entry.text, at: entry.at, seq, items: [] });
    if (mayHoldData(entry) && entry.data !== undefined) {
      const { data: text, at } = entry;
      lines.push({ role: "user", speaker: "Outside data", text, at, seq, items: [], isData: true });
    }
    if (entry.type === "desk-said") {
      const { role, text, saidAt: at } = entry;
      const speaker = role === "user" ? "At the terminal" : undefined;
      lines.push({ role, speaker, text, at, seq, items: [], atDesk: true });
    }
    if (entry.type !== "message" && entry.type !== "edited") continue;
    const { message } = entry;
    const item = { seq, message, transcript: transcripts.get(seq) };
    const album = message.album === undefined ? undefined : albums.get(message.album);
    if (album) {
      album.items.push(item);
      album.text += `${message.forward ? "\n" : " "}${messageText(item)}`;
      continue;
    }
    const { sender, sentAt: at } = message;
    const line: Line = {
      role: "user",
      speaker: sender.name,
      text: messageText(item),
      at,
      seq,
      items: [item],
      edited: entry.type === "edited",
    };
    if (message.album !== undefined) albums.set(message.album, line);
    lines.push(line);
  }
  return lines;
}

// Telegram Desktop's result.json. Its format is described at https://core.telegram.org/import-export.

import { parseTime } from "@turnkeeper/core/internal";
import * as z from "zod";
import type { ParsedRow } from "./message.js";

const peerSchema = z.union([z.string(), z.number()]).nullish();
const pieceSchema = z.union([
  z.string(),
  z.object({ text: z.string(), href: z.string().nullish() }),
]);

const rowSchema = z.object({
  type: z.string().trim().toLowerCase(),
  date: z.string().nullish(),
  date_unixtime: z.union([z.string(), z.number()]).nullish(),
  from: z.string().nullish(),
  from_id: peerSchema,
  /** It is `null` if the author's account has been deleted. */
  forwarded_from: z.string().nullish(),
  forwarded_from_id: peerSchema,
  text: z.union([z.string(), z.array(pieceSchema)]).nullish(),
  file_name: z.string().nullish(),
  /** A sticker, a voice note and the like have this, and a name that nobody chose. */
  media_type: z.string().nullish(),
  poll: z
    .object({ question: z.string(), answers: z.array(z.object({ text: z.string() })) })
    .nullish(),
});
type Row = z.infer<typeof rowSchema>;

const CHANNEL_ID_BASE = 1e12;

/** Turns `user42`, `chat42` or `channel42` into the id that the Bot API uses. */
function botApiId(peer: Row["from_id"]): string | undefined {
  const [, kind, digits] = /^(user|chat|channel)?(\d+)$/.exec(String(peer)) ?? [];
  if (kind === "channel") return `-${CHANNEL_ID_BASE + Number(digits)}`;
  return kind === "chat" ? `-${digits}` : digits;
}

function textOf({ text, poll }: Row): string {
  if (poll) return [poll.question, ...poll.answers.map((answer) => `- ${answer.text}`)].join("\n");
  if (!Array.isArray(text)) return text ?? "";
  const pieces = text.map((piece) => {
    if (typeof piece === "string") return piece;
    return piece.href ? `${piece.text} (${piece.href})` : piece.text;
  });
  return pieces.join("");
}

/** Older exports have only `date`, which is the exporting computer's local time. */
function timeOf({ date, date_unixtime: seconds }: Row, timeZone: string): number | undefined {
  if (/^\d{1,12}$/.test(String(seconds))) return Number(seconds) * 1000;
  return date ? parseTime(date, timeZone) : undefined;
}

export function parseTelegramRow(value: unknown, timeZone: string): ParsedRow {
  const { data: row } = rowSchema.safeParse(value);
  if (row?.type === "service") return "service";
  const at = row && timeOf(row, timeZone);
  if (!row || at === undefined) return "unreadable";
  const isForward = row.forwarded_from !== undefined;
  return {
    platform: "telegram",
    authorId: botApiId(row.from_id),
    author: row.from ?? undefined,
    text: textOf(row),
    files: row.file_name && !row.media_type ? [row.file_name] : [],
    at,
    forward: isForward
      ? { author: row.forwarded_from ?? undefined, authorId: botApiId(row.forwarded_from_id) }
      : undefined,
  };
}
